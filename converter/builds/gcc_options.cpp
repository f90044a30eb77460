#include "builds/gcc_options.h"

#include <algorithm>

#include "io/input_file.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

namespace fs = std::filesystem;

// clang-format off
constexpr std::string_view short_options_with_value[] = {
    "-o", "-x", "-MF", "-MT", "-MQ", "-MJ", "-aux-info", "-dumpdir", "-dumpbase", "-dumpbase-ext",
    "-A", "-D", "-U", "-I", "-F", "-include", "-imacros", "-isystem", "-iquote", "-idirafter", "-iprefix",
    "-iwithprefix", "-iwithprefixbefore", "-isysroot", "-imultilib", "-imultiarch",
    "-B", "-specs", "-wrapper", "-Xassembler", "-Xlinker", "-Xpreprocessor",
    "-G", "-L", "-R", "-T", "-Tbss", "-Tdata", "-Ttext", "-e", "-h", "-l", "-u", "-z"};
// clang-format on

struct LongOption {
  std::string_view name;
  std::string_view short_name;
  bool has_value = false;
};

/// Those that take a value, choose an output or decide what is made.
constexpr LongOption long_options[] = {
    {"--assemble", "-S"},
    {"--assert", "-A", true},
    {"--compile", "-c"},
    {"--define-macro", "-D", true},
    {"--dependencies", "-M"},
    {"--dump", "-d", true},
    {"--dumpbase", "-dumpbase", true},
    {"--dumpbase-ext", "-dumpbase-ext", true},
    {"--dumpdir", "-dumpdir", true},
    {"--embed-dir", "--embed-dir=", true},
    {"--entry", "-e", true},
    {"--for-assembler", "-Wa,", true},
    {"--for-linker", "-Wl,", true},
    {"--force-link", "-u", true},
    {"--imacros", "-imacros", true},
    {"--include", "-include", true},
    {"--include-directory", "-I", true},
    {"--include-directory-after", "-idirafter", true},
    {"--include-prefix", "-iprefix", true},
    {"--include-with-prefix", "-iwithprefix", true},
    {"--include-with-prefix-after", "-iwithprefix", true},
    {"--include-with-prefix-before", "-iwithprefixbefore", true},
    {"--language", "-x", true},
    {"--library-directory", "-L", true},
    {"--machine", "-m", true},
    {"--output", "-o", true},
    {"--param", "--param=", true},
    {"--prefix", "-B", true},
    {"--preprocess", "-E"},
    {"--print-missing-file-dependencies", "-MG"},
    {"--save-temps", "-save-temps"},
    {"--specs", "-specs=", true},
    {"--std", "-std=", true},
    {"--sysroot", "--sysroot=", true},
    {"--undefine-macro", "-U", true},
    {"--user-dependencies", "-MM"},
    {"--write-dependencies", "-MD"},
    {"--write-user-dependencies", "-MMD"},
};

/// The option with this name, or the only one that begins so.
const LongOption* find_long(std::string_view name) {
  const LongOption* found = nullptr;
  int count = 0;
  for (const LongOption& option : long_options) {
    if (option.name == name) return &option;
    if (!option.name.starts_with(name)) continue;
    found = &option;
    ++count;
  }
  return count == 1 ? found : nullptr;
}

class ResponseFiles {
 public:
  explicit ResponseFiles(fs::path directory) : directory_(std::move(directory)) {}

  void expand(const Words& words, Words& into, int depth = 0) {
    for (const std::string& word : words) {
      std::error_code ignored;
      const fs::path path = word.starts_with('@') ? directory_ / word.substr(1) : fs::path();
      if (path.empty() || !fs::is_regular_file(path, ignored)) {
        into.push_back(word);
        continue;
      }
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

}  // namespace

bool takes_next_word(std::string_view option) {
  if (!option.starts_with("--"))
    return std::ranges::find(short_options_with_value, option) != std::end(short_options_with_value);
  const LongOption* known = find_long(option);
  return known != nullptr && known->has_value;
}

std::string short_spelling(std::string_view option) {
  if (!option.starts_with("--")) return std::string(option);
  const std::string_view name = option.substr(0, option.find('='));
  if (const LongOption* known = find_long(name))
    return std::string(known->short_name).append(option.substr(std::min(name.size() + 1, option.size())));
  constexpr std::string_view warning = "--warn-";
  if (option.starts_with(warning)) return std::string("-W").append(option.substr(warning.size()));
  return std::string("-f").append(option.substr(2));
}

Words expand_response_files(const Words& words, const fs::path& directory) {
  Words expanded;
  ResponseFiles(directory).expand(words, expanded);
  return expanded;
}

}  // namespace optree
