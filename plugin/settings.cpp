// What the `unit` object records: all outside the source that can change its meaning.
#include "invocation.h"
#include "unit.h"

namespace optree::plugin {
namespace {

/// Options that only steer reports, side files or the route through the compiler. Many hold paths.
bool is_incidental(std::string_view flag) {
  static constexpr std::string_view prefixes[] = {"-fplugin",
                                                  "-fdump-",
                                                  "-fdiagnostics-",
                                                  "-fno-diagnostics-",
                                                  "-fmessage-length",
                                                  "-fmax-errors",
                                                  "-fsyntax-only",
                                                  "-frandom-seed",
                                                  "-fpreprocessed",
                                                  "-fpch-",
                                                  "-fcompare-debug",
                                                  "-fstack-usage",
                                                  "-fcallgraph-info",
                                                  "-fopt-info",
                                                  "-fprofile-",
                                                  "-fauto-profile",
                                                  "-fmodule-mapper",
                                                  "-ftime-report",
                                                  "-fmem-report",
                                                  "-fworking-directory",
                                                  "-fno-working-directory",
                                                  "-fdirectives-only",
                                                  "-fverbose-asm"};
  return flag.find("-prefix-map=") != std::string_view::npos ||
         std::any_of(std::begin(prefixes), std::end(prefixes),
                     [&](std::string_view prefix) { return flag.starts_with(prefix); });
}

ListId flags(Editor& editor) {
  AttributeBuilder list(editor);
  for (const cl_decoded_option& option : std::span(save_decoded_options, save_decoded_options_count)) {
    const std::string_view text =
        option.orig_option_with_args_text != nullptr ? option.orig_option_with_args_text : "";
    const bool is_option = option.opt_index < cl_options_count;
    if (is_option && (text.starts_with("-f") || text.starts_with("-m")) && !is_incidental(text))
      list.text(Key::flags, text);
  }
  return list.finish_list();
}

std::string optimization() {
  if (optimize_fast) return "fast";
  if (optimize_debug) return "g";
  if (optimize_size) return optimize_size > 1 ? "z" : "s";
  return std::to_string(std::min(optimize, 3));
}

/// The front end calls itself "GNU C17" or "GNU C++20".
std::string standard(bool is_cxx) {
  std::string version(std::string_view(lang_hooks.name).substr(std::string_view("GNU C").size()));
  std::transform(version.begin(), version.end(), version.begin(),
                 [](char letter) { return TOLOWER(letter); });
  if (version.empty()) version = is_cxx ? "++98" : "89";
  return (flag_iso ? "c" : "gnu") + version;
}

}  // namespace

ListId describe_unit(Unit& unit) {
  const ListId target = AttributeBuilder(unit.editor)
                            .text(Key::triple, OPTREE_TARGET)
                            .text(Key::byte_order, BYTES_BIG_ENDIAN ? "big" : "little")
                            .number(Key::pointer_size, TYPE_PRECISION(ptr_type_node))
                            .boolean(Key::char_signed, !TYPE_UNSIGNED(char_type_node))
                            .boolean(Key::arguments_reversed, arguments_reversed())
                            .finish();
  return AttributeBuilder(unit.editor)
      .text(Key::source, main_source())
      .text(Key::language, unit.is_cxx ? "c++" : "c")
      .text(Key::stage, unit.options.stage_name())
      .text(Key::scope, unit.options.scope_name())
      .text(Key::gcc, OPTREE_GCC_VERSION)
      .id(Key::target, target)
      .text(Key::standard, standard(unit.is_cxx))
      .text(Key::optimization, optimization())
      .id(Key::flags, flags(unit.editor))
      .finish();
}

}  // namespace optree::plugin
