#include "project/compilation.h"

#include <algorithm>
#include <span>
#include <sstream>
#include <utility>

#include "io/file_kind.h"
#include "io/input_file.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

namespace fs = std::filesystem;

using Table = std::span<const std::string_view>;

constexpr std::string_view launchers[] = {"ccache", "sccache", "buildcache", "distcc", "icecc", "env"};
constexpr std::string_view source_endings[] = {".c",   ".i",   ".ii",  ".cc",  ".cp",
                                               ".cxx", ".cpp", ".CPP", ".c++", ".C"};
constexpr std::string_view languages[] = {"c", "c++", "cpp-output", "c++-cpp-output"};

/// Options whose value may be the next word, which is then neither an option nor an input.
constexpr std::string_view options_with_value[] = {"-o",
                                                   "--output",
                                                   "-x",
                                                   "-MF",
                                                   "-MT",
                                                   "-MQ",
                                                   "-MJ",
                                                   "-aux-info",
                                                   "-dumpdir",
                                                   "-dumpbase",
                                                   "-dumpbase-ext",
                                                   "--dumpdir",
                                                   "--dumpbase",
                                                   "-D",
                                                   "-U",
                                                   "-I",
                                                   "-include",
                                                   "--include",
                                                   "-imacros",
                                                   "-isystem",
                                                   "-iquote",
                                                   "-idirafter",
                                                   "-Xassembler",
                                                   "-Xlinker",
                                                   "-Xpreprocessor",
                                                   "-wrapper"};

/// Beginnings of options that choose outputs. Other side files follow -dumpdir, into a scratch folder.
constexpr std::string_view output_options[] = {"-o",
                                               "--output",
                                               "-M",
                                               "--write-",
                                               "-save-temps",
                                               "--save-temps",
                                               "-dumpdir",
                                               "--dumpdir",
                                               "-dumpbase",
                                               "--dumpbase",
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

bool is_source_name(const fs::path& path) { return is_in(source_endings, path.extension().string()); }

bool is_left_out(std::string_view option) {
  constexpr std::string_view plugin = "-fplugin=";
  if (option.starts_with(plugin)) return fs::path(option.substr(plugin.size())).stem() == "optree";
  return option == "-c" || option == "-S" ||
         std::any_of(std::begin(output_options), std::end(output_options),
                     [&](std::string_view start) { return option.starts_with(start); });
}

class ResponseFiles {
 public:
  explicit ResponseFiles(fs::path directory) : directory_(std::move(directory)) {}

  void expand(std::span<const std::string> words, Words& into, int depth = 0) {
    for (const std::string& word : words) {
      if (!word.starts_with('@')) {
        into.push_back(word);
        continue;
      }
      const fs::path path = directory_ / word.substr(1);
      if (!fs::is_regular_file(path))
        throw Error("the response file " + printable(path.string()) + " is missing");
      if (depth == deepest || (bytes_ += fs::file_size(path) + least_cost) > most_bytes)
        throw Error(printable(word) + ": response files nest deeper than 32 or exceed 16 MiB");
      expand(split_response_file(read_file(path.string())), into, depth + 1);
    }
  }

 private:
  static constexpr int deepest = 32;
  static constexpr std::uint64_t most_bytes = 16 << 20;
  static constexpr std::uint64_t least_cost = 4096;

  fs::path directory_;
  std::uint64_t bytes_ = 0;
};

/// Sorts the words after the compiler's name into those to keep and those to leave out.
class ArgumentFilter {
 public:
  explicit ArgumentFilter(Compilation& compilation) : compilation_(compilation) {}

  void add_all(const Words& words) {
    for (std::size_t at = 0; at < words.size(); ++at) {
      const bool has_value = is_in(options_with_value, words[at]) && at + 1 < words.size();
      if (has_value) {
        add_option(words[at], &words[at + 1]);
        ++at;
      } else if (words[at].starts_with('-')) {
        add_option(words[at], nullptr);
      } else {
        add_input(words[at]);
      }
    }
  }

  bool has_source() const { return has_source_; }
  bool compiles_code() const { return compiles_code_ && !only_preprocesses_; }
  bool uses_modules() const { return uses_modules_; }

 private:
  void add_option(const std::string& option, const std::string* value) {
    if (option.starts_with("-x")) language_ = value != nullptr ? *value : option.substr(2);
    if (option.starts_with("-o")) compilation_.object = value != nullptr ? *value : option.substr(2);
    only_preprocesses_ |= option == "-E" || option == "-M" || option == "-MM";
    uses_modules_ |= option == "-fmodules" || option == "-fmodules-ts";
    if (option.starts_with("-Wp,")) {
      std::istringstream list(option.substr(4));
      for (std::string word; std::getline(list, word, ',');) add_for_preprocessor(word);
    } else if (option == "-Xpreprocessor" && value != nullptr) {
      add_for_preprocessor(*value);
    } else if (!is_left_out(option)) {
      compilation_.arguments.push_back(option);
      if (value != nullptr) compilation_.arguments.push_back(*value);
    }
  }

  // Here, unlike in the driver, -MD and -MMD take a file.
  void add_for_preprocessor(const std::string& word) {
    constexpr std::string_view with_file[] = {"-MD", "-MMD", "-MF", "-MT", "-MQ"};
    if (std::exchange(skips_preprocessor_word_, is_in(with_file, word)) || word.starts_with("-M")) return;
    compilation_.arguments.insert(compilation_.arguments.end(), {"-Xpreprocessor", word});
  }

  // A command that compiles several sources has an entry for each.
  void add_input(const std::string& word) {
    const fs::path path = compilation_.directory / word;
    const bool is_ours = path.lexically_normal() == compilation_.source.lexically_normal() ||
                         is_same_file(path.string(), compilation_.source.string());
    if (is_ours && !std::exchange(has_source_, true)) {
      compiles_code_ = language_ == "none" ? is_source_name(word) : is_in(languages, language_);
    } else if (is_ours || is_other_input(word)) {
      return;
    }
    compilation_.arguments.push_back(word);
  }

  // Any other word may be the value of an option that is not in our table.
  static bool is_other_input(const fs::path& path) {
    constexpr std::string_view others[] = {".s", ".S", ".sx", ".h", ".hh", ".hpp", ".f", ".f90", ".F90"};
    return is_source_name(path) || is_in(others, path.extension().string());
  }

  Compilation& compilation_;
  std::string language_ = "none";
  bool has_source_ = false;
  bool compiles_code_ = false;
  bool only_preprocesses_ = false;
  bool uses_modules_ = false;
  bool skips_preprocessor_word_ = false;
};

/// Notes the compiler and its environment, and returns the words after it.
std::span<const std::string> take_compiler(std::span<const std::string> words, Compilation& compilation) {
  for (; !words.empty(); words = words.subspan(1)) {
    const std::string& word = words.front();
    if (word.starts_with('-'))
      throw Error("the command gives the option " + printable(word) + " before its compiler");
    if (word.find('=') < word.find('/')) {
      compilation.environment.push_back(word);
    } else if (!is_in(launchers, fs::path(word).filename().string())) {
      compilation.compiler = word;
      return words.subspan(1);
    }
  }
  throw Error("the command names no compiler");
}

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

/// Returns whether the command compiles C or C++. Throws Error if it cannot be run.
bool take_apart(const ShellCommand& command, Compilation& compilation) {
  if (!command.shell_syntax.empty())
    throw Error("the command holds " + command.shell_syntax + ", and commands are run without a shell");
  Words words;
  ResponseFiles(compilation.directory).expand(take_compiler(command.words, compilation), words);
  // Tools that trace a build also record the programs that the driver starts.
  if (fs::path(compilation.compiler).filename().string().starts_with("cc1")) return false;
  ArgumentFilter filter(compilation);
  filter.add_all(words);
  if (!filter.has_source()) throw Error("the command does not name the entry's file");
  if (!filter.compiles_code()) return false;
  if (filter.uses_modules() && declares_module(compilation.source))
    throw Error(
        "compiling this module would replace the build's compiled interface; use the plugin in the build");
  return true;
}

}  // namespace

std::optional<Compilation> compilation_of(const CompileCommand& entry) {
  Compilation compilation{.directory = entry.directory, .source = entry.file};
  try {
    if (!take_apart(entry.command, compilation)) return std::nullopt;
  } catch (const std::runtime_error& error) {
    if (!is_source_name(entry.file)) return std::nullopt;
    compilation.refusal = error.what();
  }
  return compilation;
}

}  // namespace optree
