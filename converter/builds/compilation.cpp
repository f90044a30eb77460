#include "builds/compilation.h"

#include <algorithm>
#include <span>
#include <sstream>
#include <utility>

#include "builds/gcc_options.h"
#include "io/file_kind.h"
#include "io/input_file.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

namespace fs = std::filesystem;

using Table = std::span<const std::string_view>;

constexpr std::string_view source_endings[] = {".c",   ".i",   ".ii",  ".cc",  ".cp",
                                               ".cxx", ".cpp", ".CPP", ".c++", ".C"};
/// GCC compiles these only with -x.
constexpr std::string_view module_endings[] = {".cppm", ".ccm", ".cxxm", ".c++m", ".ixx", ".mpp", ".mxx"};
constexpr std::string_view languages[] = {"c", "c++", "cpp-output", "c++-cpp-output"};

/// Beginnings of options that choose outputs. Other side files follow -dumpdir, into a scratch folder.
constexpr std::string_view output_options[] = {"-o",
                                               "-M",
                                               "-save-temps",
                                               "-dumpdir",
                                               "-dumpbase",
                                               "-aux-info",
                                               "-fdump-",
                                               "-fopt-info",
                                               "-fprofile-note=",
                                               "-fcompare-debug",
                                               "-fdeps-",
                                               "-time=",
                                               "-fdiagnostics-format=",
                                               "-fdiagnostics-add-output=",
                                               "-fdiagnostics-set-output=",
                                               "-fdiagnostics-color",
                                               "-fplugin-arg-optree-out",
                                               "-fplugin-arg-optree-embed"};

bool is_in(Table table, std::string_view word) {
  return std::find(table.begin(), table.end(), word) != table.end();
}

bool is_source_name(const fs::path& path) {
  return is_in(source_endings, path.extension().string()) || is_in(module_endings, path.extension().string());
}

bool is_left_out(std::string_view option) {
  constexpr std::string_view plugin = "-fplugin=";
  if (option.starts_with(plugin)) return fs::path(option.substr(plugin.size())).stem() == "optree";
  return option == "-c" || option == "-S" ||
         std::any_of(std::begin(output_options), std::end(output_options),
                     [&](std::string_view start) { return option.starts_with(start); });
}

/// Sorts the words after the compiler's name into those to keep and those to leave out.
class ArgumentFilter {
 public:
  explicit ArgumentFilter(Compilation& compilation) : compilation_(compilation) {}

  void add_all(const Words& words) {
    for (std::size_t at = 0; at < words.size(); ++at) {
      if (!words[at].starts_with('-')) {
        add_input(words[at]);
        continue;
      }
      const std::size_t count = takes_next_word(words[at]) && at + 1 < words.size() ? 2 : 1;
      add_option(std::span(words).subspan(at, count));
      at += count - 1;
    }
  }

  Words take_arguments() { return std::move(kept_); }
  bool has_source() const { return has_source_; }
  bool compiles_code() const { return compiles_code_; }
  bool only_preprocesses() const { return only_preprocesses_; }
  bool uses_modules() const { return uses_modules_; }

  std::optional<fs::path> profile() const {
    if (!uses_profile_) return std::nullopt;
    const fs::path& directory = compilation_.launch.directory;
    fs::path name =
        compilation_.object.empty() ? compilation_.source.filename() : fs::path(compilation_.object);
    name.replace_extension(".gcda");
    if (profile_folder_.empty()) return directory / name;
    if (fs::is_regular_file(directory / profile_folder_)) return directory / profile_folder_;
    if (name.is_absolute()) return directory / profile_folder_ / name.relative_path();
    // GCC makes one file name of the whole path.
    std::string flat;
    for (const fs::path& part : (fs::weakly_canonical(directory) / name).relative_path())
      flat += '#' + (part == ".." ? "^" : part.string());
    return directory / profile_folder_ / flat;
  }

 private:
  /// The option's word, and perhaps that of its value.
  void add_option(std::span<const std::string> words) {
    const std::string option = short_spelling(words.front());
    const std::string value = words.size() == 2 ? words.back() : "";
    if (option.starts_with("-x")) language_ = option.substr(2) + value;
    if (option.starts_with("-o")) compilation_.object = option.substr(2) + value;
    only_preprocesses_ |= option == "-E" || option == "-M" || option == "-MM";
    uses_modules_ |= option == "-fmodules" || option == "-fmodules-ts";
    uses_profile_ |= option.starts_with("-fprofile-use") || option == "-fbranch-probabilities";
    if (option.starts_with("-fprofile-use=") || option.starts_with("-fprofile-dir="))
      profile_folder_ = option.substr(option.find('=') + 1);
    if (option.starts_with("-Wp,")) {
      std::istringstream list(option.substr(4));
      for (std::string item; std::getline(list, item, ',');) {
        for (const std::string& word : expand_response_files({item}, compilation_.launch.directory))
          add_for_preprocessor(word);
      }
    } else if (option == "-Xpreprocessor" && words.size() == 2) {
      add_for_preprocessor(value);
    } else if (!is_left_out(option)) {
      kept_.insert(kept_.end(), words.begin(), words.end());
    }
  }

  // Here, unlike in the driver, -MD and -MMD take a file.
  void add_for_preprocessor(const std::string& word) {
    constexpr std::string_view with_file[] = {"-MD", "-MMD", "-MF", "-MT", "-MQ"};
    if (std::exchange(skips_preprocessor_word_, is_in(with_file, word)) || word.starts_with("-M")) return;
    kept_.insert(kept_.end(), {"-Xpreprocessor", word});
  }

  // A command that compiles several sources has an entry for each.
  void add_input(const std::string& word) {
    const fs::path path = compilation_.launch.directory / word;
    const bool is_ours = path.lexically_normal() == compilation_.source.lexically_normal() ||
                         is_same_file(path.string(), compilation_.source.string());
    if (is_ours && !std::exchange(has_source_, true)) {
      compiles_code_ = language_ == "none" ? is_in(source_endings, path.extension().string())
                                           : is_in(languages, language_);
    } else if (is_ours || language_ != "none" || is_other_input(word)) {
      return;
    }
    kept_.push_back(word);
  }

  // Any other word may be meant for a script that stands in for the compiler.
  static bool is_other_input(const fs::path& path) {
    constexpr std::string_view others[] = {".s", ".S",   ".sx",  ".h", ".hh", ".hpp",
                                           ".f", ".f90", ".F90", ".o", ".a",  ".so"};
    return is_source_name(path) || is_in(others, path.extension().string());
  }

  Compilation& compilation_;
  Words kept_;
  std::string language_ = "none";
  std::string profile_folder_;
  bool uses_profile_ = false;
  bool has_source_ = false;
  bool compiles_code_ = false;
  bool only_preprocesses_ = false;
  bool uses_modules_ = false;
  bool skips_preprocessor_word_ = false;
};

/// An interface or a partition: GCC writes a compiled interface for it, wherever the build's mapper says.
bool declares_module(const fs::path& source) {
  std::istringstream text(read_file(source.string()));
  for (std::string line; std::getline(text, line);) {
    std::string first;
    std::string second;
    std::istringstream(line) >> first >> second;
    const bool is_partition = first == "module" && line.find(':') < line.find(';');
    if ((first == "export" && second == "module") || is_partition) return true;
  }
  return false;
}

bool is_compiler_proper(const fs::path& program) { return program.filename().string().starts_with("cc1"); }

/// Whether any word names GCC or asks for a compile. `ninja -t compdb` also lists phony edges, which have no
/// command, and the commands that copy or generate files.
bool may_run_compiler(const Words& words) {
  return std::ranges::any_of(words, [](const std::string& word) {
    return is_named_like_gcc(word) || is_compiler_proper(word) || word == "-c" || word == "-S" ||
           word == "--compile" || word.starts_with('@');
  });
}

/// Whether the command gives the language, as it must for a source with an ending of its own.
bool names_language(const Words& words) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string option = short_spelling(words[at]);
    if (option.starts_with("-x") &&
        is_in(languages, option == "-x" && at + 1 < words.size() ? words[at + 1] : option.substr(2)))
      return true;
  }
  return false;
}

/// Returns why there is nothing to export, if that is so. Throws Error if the command cannot be run.
std::string take_apart(const CompileCommand& entry, Compilation& compilation) {
  Launch& launch = compilation.launch = find_compiler(entry.command, entry.directory);
  // Tools that trace a build also record the programs that the driver starts.
  if (is_compiler_proper(launch.program.back())) return "its command runs cc1, not the driver";
  ArgumentFilter filter(compilation);
  filter.add_all(expand_response_files(launch.arguments, launch.directory));
  launch.arguments = filter.take_arguments();
  compilation.profile = filter.profile();
  if (!filter.has_source()) throw Error("the command does not name the entry's file");
  if (filter.only_preprocesses()) return "its command only preprocesses";
  if (!filter.compiles_code()) return "its command does not compile it as a source of C or C++";
  if (filter.uses_modules() && declares_module(compilation.source))
    throw Error(
        "compiling this module would replace the build's compiled interface; use the plugin in the build");
  return {};
}

}  // namespace

std::optional<Compilation> compilation_of(const CompileCommand& entry) {
  Compilation compilation{.source = entry.file, .launch = {entry.directory}};
  try {
    compilation.excuse = take_apart(entry, compilation);
    if (compilation.excuse.empty()) return compilation;
  } catch (const std::runtime_error& error) {
    compilation.refusal = error.what();
  }
  if (!is_source_name(entry.file) && !names_language(entry.command.words)) return std::nullopt;
  if (!may_run_compiler(entry.command.words)) compilation.excuse = "its command runs no compiler";
  return compilation;
}

}  // namespace optree
