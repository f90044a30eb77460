#include "invocation.h"

namespace optree::plugin {
namespace {

using Goal = Invocation::Goal;

/// GCC's own tables know which words are the values of options.
std::span<const cl_decoded_option> decode(int count, const char** words) {
  cl_decoded_option* options = nullptr;
  unsigned size = 0;
  decode_cmdline_options_to_array(count, words, CL_DRIVER, &options, &size);
  return {options, size};
}

/// The driver passes its options on in the environment, but not its inputs.
std::span<const cl_decoded_option> driver_options(const char* quoted) {
  obstack words;
  gcc_obstack_init(&words);
  obstack_ptr_grow(&words, progname);
  int count = 0;
  parse_options_from_collect_gcc_options(quoted, &words, &count);
  return decode(count, XOBFINISH(&words, const char**));
}

bool is_preprocessed() {
  const std::span options(save_decoded_options, save_decoded_options_count);
  return std::any_of(options.begin(), options.end(), [](const cl_decoded_option& option) {
    return option.opt_index == OPT_fpreprocessed && option.value != 0;
  });
}

bool is_c_or_cxx(std::string_view language, const std::filesystem::path& file) {
  static constexpr std::string_view endings[] = {".c",   ".i",   ".ii",  ".cc",  ".cp", ".cxx", ".cpp",
                                                 ".CPP", ".c++", ".C",   ".h",   ".hh", ".H",   ".hp",
                                                 ".hxx", ".hpp", ".HPP", ".h++", ".tcc"};
  if (language != "none") return language.starts_with('c');
  return std::find(std::begin(endings), std::end(endings), file.extension().string()) != std::end(endings);
}

}  // namespace

std::string aux_name() {
  if (aux_base_name != nullptr) return aux_base_name;
  // Without its main source, GCC stops before it derives that name.
  std::string_view name = dump_base_name != nullptr ? dump_base_name : "gccaux";
  const std::string_view ending = dump_base_ext != nullptr ? dump_base_ext : "";
  if (name.size() > ending.size() && name.ends_with(ending)) name.remove_suffix(ending.size());
  return std::string(name);
}

std::string main_source() {
  const bool has_name = main_input_filename != nullptr && main_input_filename[0] != '\0';
  return has_name && std::string_view(main_input_filename) != "-" ? mapped(main_input_filename) : "<stdin>";
}

Invocation find_invocation() {
  const char* quoted = getenv("COLLECT_GCC_OPTIONS");
  const char* output = quoted == nullptr ? asm_file_name : nullptr;
  bool assembles = quoted != nullptr;
  bool links = assembles;
  bool saves_temporaries = false;
  for (const cl_decoded_option& option : driver_options(quoted != nullptr ? quoted : "")) {
    if (option.opt_index == OPT_o) output = option.arg;
    assembles &= option.opt_index != OPT_S;
    links &= option.opt_index != OPT_S && option.opt_index != OPT_c;
    saves_temporaries |= option.opt_index == OPT_save_temps || option.opt_index == OPT_save_temps_;
  }
  Invocation invocation{.reads_sources = saves_temporaries || !is_preprocessed()};
  const std::string stem = std::filesystem::path(num_in_fnames > 0 ? in_fnames[0] : "-").stem().string();
  if (pch_file != nullptr) {
    output = pch_file;
    assembles = links = false;
  }
  const std::string name = output != nullptr ? output : links ? "a.out" : stem + (assembles ? ".o" : ".s");
  invocation.is_probe = !flag_syntax_only && (name == "/dev/null" || descriptor_named(name));
  if (flag_syntax_only || invocation.is_probe) return invocation;
  invocation.goal = links ? Goal::program : assembles ? Goal::object : Goal::other;
  invocation.output = name;
  return invocation;
}

std::optional<std::vector<std::string>> sources_of_command() {
  const char* driver = getenv("COLLECT_GCC");
  std::string line;
  try {
    line = read_file("/proc/" + std::to_string(getppid()) + "/cmdline");
  } catch (const Error&) {
    return std::nullopt;
  }
  // Under -wrapper, the parent may be another program.
  if (driver == nullptr || std::string_view(line.c_str()) != driver) return std::nullopt;
  std::vector<char*> words;
  for (std::size_t at = 0; at < line.size(); at += strlen(&line[at]) + 1) words.push_back(&line[at]);
  int count = static_cast<int>(words.size());
  words.push_back(nullptr);
  char** expanded = words.data();
  expandargv(&count, &expanded);
  std::vector<std::string> sources;
  std::string_view language = "none";
  for (const cl_decoded_option& option : decode(count, const_cast<const char**>(expanded))) {
    if (option.opt_index == OPT_x) language = option.arg;
    if (option.opt_index == OPT_SPECIAL_input_file && is_c_or_cxx(language, option.arg))
      sources.emplace_back(option.arg);
  }
  return sources;
}

}  // namespace optree::plugin
