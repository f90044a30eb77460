#include "project/export_build.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "io/exports.h"
#include "io/input_file.h"
#include "io/parallel.h"
#include "io/process.h"
#include "json/json_text.h"
#include "model/text.h"
#include "project/compilation.h"
#include "project/compiler_log.h"
#include "project/ledger.h"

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
  return join_command({compilation.directory.string(), compilation.source.string(), compilation.refusal,
                       join_command(compilation.environment), compilation.compiler,
                       join_command(compilation.arguments)});
}

std::vector<Job> plan(const std::vector<CompileCommand>& entries, ExportFolder& folder) {
  std::vector<Job> jobs;
  std::unordered_set<std::string> seen;
  for (const CompileCommand& entry : entries) {
    std::optional<Compilation> compilation = compilation_of(entry);
    if (!compilation || !seen.insert(command_text(*compilation)).second) continue;
    // A unit keeps its name when its flags change.
    const std::string tag =
        digest(folder.tag_of(entry.file) + folder.tag_of(entry.directory / compilation->object));
    jobs.push_back({std::move(*compilation), folder.new_name(entry.file.string(), tag)});
  }
  return jobs;
}

class Exporter {
 public:
  Exporter(const BuildRequest& request, const ExportFolder& folder, Ledger& ledger)
      : request_(request), folder_(folder), ledger_(ledger) {
    settings_ = join_command(request.plugin.flags()) + (request.syntax_only ? "syntax only" : "");
    for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "SOURCE_DATE_EPOCH"}) {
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
    if (!fs::is_directory(compilation.directory))
      throw Error("its directory " + printable(compilation.directory.string()) + " is missing");
    return find_program(compilation.compiler, compilation.directory, compilation.environment);
  }

  std::string identity(const Compilation& compilation) const {
    return settings_ + program_of(compilation).string() + command_text(compilation);
  }

  void compile(const Job& job, const fs::path& scratch, UnitOutcome& outcome) const {
    const Compilation& compilation = job.compilation;
    const fs::path log_path = scratch / "log";
    const Descriptor log_file(::open(log_path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
    Process process{
        program_of(compilation), arguments(job, scratch), compilation.directory, compilation.environment, {},
        log_file.get(),          log_file.get()};
    // A cache or a farm may also hide behind the compiler's name. The last three would write side files.
    process.environment.insert(process.environment.end(),
                               {"CCACHE_DISABLE=1", "DISTCC_HOSTS=localhost", "ICECC=no", "GCC_COMPARE_DEBUG",
                                "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"});
    const Ledger::Time start = std::chrono::system_clock::now();
    const std::string failure = process.run();
    const CompilerLog log = read_compiler_log(read_file(log_path.string()), compilation.directory);
    outcome.diagnostics = log.diagnostics;
    if (!failure.empty() && log.diagnostics.find("unknown argument: '-fpch-deps'") != std::string::npos)
      throw Error(printable(compilation.compiler) + " is not GCC; configure the build for GCC");
    if (!failure.empty()) throw Error(failure);
    if (!fs::exists(folder_.absolute() / job.name))
      throw Error(printable(compilation.compiler) + " wrote no export; is it GCC?");
    Words inputs = inputs_of(compilation, scratch / "unit.d", log);
    inputs.insert(inputs.end(), {process.program.string(), request_.plugin.plugin.string()});
    ledger_.record(job.name, identity(compilation), inputs, start);
  }

  // Code is generated and thrown away, since only then does GCC give C++ functions their symbols.
  Words arguments(const Job& job, const fs::path& scratch) const {
    Words words = job.compilation.arguments;
    PluginRequest plugin = request_.plugin;
    plugin.out = (folder_.absolute() / job.name).string();
    const Words flags = plugin.flags();
    // GCC wants a plugin loaded before it is given options, and the command may have some.
    words.insert(words.begin(), flags.front());
    words.insert(words.end(), flags.begin() + 1, flags.end());
    words.insert(words.end(), {"-w", "-S", "-o", "/dev/null", "-dumpdir", (scratch / "").string(), "-MD",
                               "-MT", "unit", "-MF", (scratch / "unit.d").string(), "-fpch-deps", "-H"});
    if (request_.syntax_only) words.emplace_back("-fsyntax-only");
    words.insert(words.begin(), job.compilation.compiler);
    return words;
  }

  static Words inputs_of(const Compilation& compilation, const fs::path& rule, const CompilerLog& log) {
    // GCC writes no rule for a source that is already preprocessed.
    Words inputs = fs::exists(rule) ? split_prerequisites(read_file(rule.string())) : Words();
    inputs.push_back(compilation.source.string());
    inputs.insert(inputs.end(), log.precompiled_headers.begin(), log.precompiled_headers.end());
    for (std::string& input : inputs) input = (compilation.directory / input).string();
    return inputs;
  }

  const BuildRequest& request_;
  const ExportFolder& folder_;
  Ledger& ledger_;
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
  ExportFolder folder(request.folder);
  Ledger ledger(folder, fs::absolute(database));
  const Exporter exporter(request, folder, ledger);
  const std::vector<Job> jobs = plan(entries, folder);
  if (jobs.empty()) throw Error(printable(database.string()) + ": no entry compiles C or C++");

  BuildReport report{.skipped = entries.size() - jobs.size()};
  std::unordered_set<std::string> names;
  std::vector<std::size_t> pending;
  for (const Job& job : jobs) {
    if (!exporter.is_current(job)) pending.push_back(report.units.size());
    names.insert(job.name);
    report.units.push_back(
        {.source = job.compilation.source.lexically_normal().string(), .path = folder.file(job.name)});
  }
  report.removed = ledger.keep_only(names);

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
  out << fmt::format(R"({{"skipped":{},"removed":{},"units":[)", skipped, removed);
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
