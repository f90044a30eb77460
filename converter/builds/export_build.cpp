#include "builds/export_build.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "builds/compilation.h"
#include "builds/export_names.h"
#include "builds/gcc_options.h"
#include "builds/ledger.h"
#include "exports/exports.h"
#include "io/input_file.h"
#include "json/json_text.h"
#include "model/text.h"
#include "system/parallel.h"
#include "system/process.h"

namespace optree {
namespace {

namespace fs = std::filesystem;

using Status = UnitOutcome::Status;

struct Job {
  Compilation compilation;
  std::string name;  ///< Of the export.
};

/// All that a compile depends on, apart from the contents of files.
std::string command_text(const Compilation& compilation) {
  const Launch& launch = compilation.launch;
  return join_command({launch.directory.string(), compilation.source.string(), compilation.refusal,
                       join_command(launch.environment), join_command(launch.program),
                       join_command(launch.arguments)});
}

std::vector<Job> plan(const std::vector<CompileCommand>& entries, ExportNames& names, BuildReport& report) {
  std::vector<Job> jobs;
  std::unordered_set<std::string> seen;
  for (const CompileCommand& entry : entries) {
    std::optional<Compilation> compilation = compilation_of(entry);
    if (!compilation) continue;
    if (compilation->excuse.empty() && !seen.insert(command_text(*compilation)).second)
      compilation->excuse = "an earlier entry compiles it in the same way";
    if (!compilation->excuse.empty()) {
      report.skipped_sources.push_back({entry.file.lexically_normal().string(), compilation->excuse});
      continue;
    }
    std::string name = names.add(entry.file, entry.directory / compilation->object);
    jobs.push_back({std::move(*compilation), std::move(name)});
  }
  report.skipped = entries.size() - jobs.size();
  return jobs;
}

class Exporter {
 public:
  Exporter(const BuildRequest& request, const ExportFolder& folder, Ledger& ledger)
      : request_(request), folder_(folder), ledger_(ledger), tracer_(request.tracer) {
    settings_ = join_command(request.plugin.flags()) + (request.syntax_only ? "syntax only" : "");
    for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "SOURCE_DATE_EPOCH",
                             "GCC_EXEC_PREFIX", "COMPILER_PATH", "CXX_MODULE_MAPPER"}) {
      if (const char* value = std::getenv(name)) settings_ += join_command({name, value});
    }
  }

  bool is_current(const Job& job) const {
    try {
      return ledger_.is_current(job.name, identity(job.compilation));
    } catch (const Error&) {
      return false;  // The compile will report it.
    }
  }

  void run(const Job& job, UnitOutcome& outcome) const {
    const fs::path scratch = ledger_.scratch_for(job.name);
    ledger_.forget(job.name);
    make_folder(scratch);
    try {
      compile(job, scratch, outcome);
      outcome.status = Status::exported;
    } catch (const Error& error) {
      ledger_.forget(job.name);
      outcome.status = Status::failed;
      outcome.cause = error.what();
    }
    fs::remove_all(scratch);
  }

 private:
  static fs::path program_of(const Compilation& compilation) {
    if (!compilation.refusal.empty()) throw Error(compilation.refusal);
    const Launch& launch = compilation.launch;
    if (!fs::is_directory(launch.directory))
      throw Error("its directory " + printable(launch.directory.string()) + " is missing");
    return find_program(launch.program.front(), launch.directory, launch.environment);
  }

  std::string identity(const Compilation& compilation) const {
    return settings_ + program_of(compilation).string() + command_text(compilation);
  }

  void compile(const Job& job, const fs::path& scratch, UnitOutcome& outcome) const {
    const Launch& launch = job.compilation.launch;
    const fs::path log_path = scratch / "log";
    const Descriptor log(::open(log_path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
    Process process{program_of(job.compilation), arguments(job, scratch), launch.directory,
                    launch.environment};
    process.output = process.errors = log.get();
    // A cache or a farm may also hide behind the compiler's name. The last three would write side files.
    process.environment.insert(process.environment.end(),
                               {"CCACHE_DISABLE=1", "DISTCC_HOSTS=localhost", "ICECC=no", "GCC_COMPARE_DEBUG",
                                "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"});
    tracer_.attach(process.environment, scratch / "trace");
    const std::string failure = process.run();
    outcome.diagnostics = read_file(log_path.string());
    const std::string compiler = printable(launch.program.back());
    if (!failure.empty() && outcome.diagnostics.find("unknown argument: '-fpch-deps'") != std::string::npos)
      throw Error(compiler + " is not GCC; configure the build for GCC");
    if (!failure.empty()) throw Error(failure);
    if (!fs::exists(folder_.absolute() / job.name)) throw Error(compiler + " wrote no export; is it GCC?");

    FileUses inputs = read_trace(scratch / "trace");
    if (!inputs.contains(request_.plugin.plugin.string())) {
      outcome.diagnostics += compiler + " hides the files that it reads, so each run will redo this unit\n";
      return;
    }
    if (const std::optional<fs::path>& profile = job.compilation.profile)
      inputs[profile->string()] = fs::exists(*profile) ? FileUse::read : FileUse::missed;
    inputs.erase((folder_.absolute() / job.name).string());
    std::erase_if(inputs, [&](const auto& input) { return input.first.starts_with(scratch.string()); });
    ledger_.record(job.name, identity(job.compilation), inputs);
  }

  // Code is generated and thrown away, since only then does GCC give C++ functions their symbols.
  Words arguments(const Job& job, const fs::path& scratch) const {
    const Launch& launch = job.compilation.launch;
    Words words = launch.arguments;
    PluginRequest plugin = request_.plugin;
    plugin.out = (folder_.absolute() / job.name).string();
    const Words flags = plugin.flags();
    // GCC wants a plugin loaded before it is given options, and the command may have some.
    const auto is_plugin_option = [](const std::string& word) {
      return short_spelling(word).starts_with("-fplugin-arg-");
    };
    words.insert(std::ranges::find_if(words, is_plugin_option), flags.front());
    words.insert(words.end(), flags.begin() + 1, flags.end());
    // -fpch-deps does nothing here, but makes clang fail with a message that we know.
    words.insert(words.end(),
                 {"-w", "-S", "-o", "/dev/null", "-dumpdir", (scratch / "").string(), "-fpch-deps"});
    if (request_.syntax_only) words.emplace_back("-fsyntax-only");
    words.insert(words.begin(), launch.program.begin(), launch.program.end());
    return words;
  }

  const BuildRequest& request_;
  const ExportFolder& folder_;
  Ledger& ledger_;
  Tracer tracer_;
  std::string settings_;
};

fs::path find_database(const std::string& build) {
  fs::path path = fs::is_directory(build) ? fs::path(build) / "compile_commands.json" : fs::path(build);
  if (!fs::exists(path))
    throw Error(
        printable(path.string()) +
        " is missing; CMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, and `bear -- make` for make");
  return path;
}

}  // namespace

BuildReport export_build(const BuildRequest& request, const Progress& progress) {
  const fs::path database = find_database(request.build);
  const std::vector<CompileCommand> entries = read_compile_commands(database);
  const ExportFolder folder(request.folder);
  Ledger ledger(folder, fs::absolute(database));
  const Exporter exporter(request, folder, ledger);
  ExportNames names(folder, fs::absolute(database));
  BuildReport report;
  const std::vector<Job> jobs = plan(entries, names, report);
  if (jobs.empty())
    throw Error(report.notes() + printable(database.string()) + ": no entry compiles C or C++");

  std::vector<std::size_t> pending;
  for (const Job& job : jobs) {
    if (!exporter.is_current(job)) pending.push_back(report.units.size());
    report.units.push_back(
        {.source = job.compilation.source.lexically_normal().string(), .path = folder.file(job.name)});
  }
  report.removed = names.remove_others();
  ledger.keep_only(names.all());

  std::mutex lock;
  std::size_t done = 0;
  const auto export_one = [&](std::size_t index) {
    UnitOutcome& outcome = report.units[pending[index]];
    exporter.run(jobs[pending[index]], outcome);
    const std::scoped_lock held(lock);
    progress(outcome, ++done, pending.size());
  };
  in_parallel(pending.size(), export_one, request.jobs);
  return report;
}

std::size_t BuildReport::count(Status status) const {
  return std::count_if(units.begin(), units.end(),
                       [&](const UnitOutcome& unit) { return unit.status == status; });
}

std::string BuildReport::notes() const {
  std::string lines;
  for (const SkippedSource& each : skipped_sources)
    lines += printable(each.source) + ": skipped: " + each.cause + '\n';
  return lines;
}

std::string BuildReport::text() const {
  std::string lines;
  for (const UnitOutcome& unit : units) {
    if (unit.status == Status::failed) lines += printable(unit.source) + ": failed: " + unit.cause + '\n';
  }
  return lines + fmt::format("{} exported, {} unchanged, {} failed, {} skipped, {} removed\n",
                             count(Status::exported), count(Status::unchanged), count(Status::failed),
                             skipped, removed);
}

std::string BuildReport::json() const {
  constexpr std::string_view status_names[] = {"exported", "unchanged", "failed"};
  JsonText out;
  out << fmt::format(R"({{"skipped":{},"removed":{},"skipped_sources":[)", skipped, removed);
  for (const SkippedSource& each : skipped_sources) {
    (out << (&each == skipped_sources.data() ? "\n" : ",\n") << R"({"source":)").text(each.source);
    (out << R"(,"cause":)").text(each.cause) << '}';
  }
  out << R"(],"units":[)";
  for (const UnitOutcome& unit : units) {
    (out << (&unit == units.data() ? "\n" : ",\n") << R"({"source":)").text(unit.source);
    (out << R"(,"status":)").text(status_names[static_cast<std::size_t>(unit.status)]);
    if (unit.status == Status::failed) {
      ((out << R"(,"cause":)").text(unit.cause) << R"(,"diagnostics":)").text(unit.diagnostics) << '}';
    } else {
      (out << R"(,"export":)").text(unit.path) << '}';
    }
  }
  return std::string(out.view()) + "]}\n";
}

}  // namespace optree
