#include "emit_c/flags.h"

#include <algorithm>
#include <array>

#include "emit_c/dialect.h"
#include "model/text.h"
#include "optree/emit_c.h"

#include "io/file_kind.h"

namespace optree {
namespace {

/// Options that say how to read the source. The export shows their outcome, which must not be applied twice.
bool is_already_applied(std::string_view flag) {
  static constexpr std::array<std::string_view, 10> starts = {"-fexec-charset",
                                                              "-fwide-exec-charset",
                                                              "-finput-charset",
                                                              "-fsingle-precision-constant",
                                                              "-funsigned-bitfields",
                                                              "-fno-signed-bitfields",
                                                              "-fsso-struct",
                                                              "-fno-dollars-in-identifiers",
                                                              "-fno-extended-identifiers",
                                                              "-fmax-include-depth"};
  return std::any_of(starts.begin(), starts.end(),
                     [&](std::string_view start) { return flag.starts_with(start); });
}

std::string in_comment(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text)) {
    if ((letter == '/' && safe.ends_with('*')) || (letter == '*' && safe.ends_with('/'))) safe += '\\';
    safe += letter;
  }
  return safe;
}

}  // namespace

std::vector<std::string> emitted_c_flags(const Module& module) {
  const Attributes unit = module.unit();
  std::vector<std::string> flags = {
      "-O" + std::string(unit.has(Key::optimization) ? unit.text(Key::optimization) : "0")};
  for (std::string& flag : emit::dialect_flags(module)) flags.push_back(std::move(flag));
  for (const Attribute flag : unit.items(Key::flags)) {
    if (!is_already_applied(flag.text())) flags.emplace_back(flag.text());
  }
  return flags;
}

bool emit::has_flag(const Module& module, std::string_view start) {
  const auto flags = module.unit().items(Key::flags);
  return std::any_of(flags.begin(), flags.end(),
                     [&](Attribute flag) { return flag.text().starts_with(start); });
}

emit::Block emit::preamble(const Module& module) {
  std::string flags;
  for (const std::string& flag : emitted_c_flags(module)) flags += ' ' + flag;
  Block lines = {{Shape::directive, std::string(emitted_c_opening) + " from the export of " +
                                        in_comment(module.unit().text(Key::source)) + '.'},
                 {Shape::directive, "   Compile with:" + in_comment(flags) + " */"}};
  if ((flags + ' ').find(" -fopenmp ") != std::string::npos && !has_flag(module, "-fno-openmp"))
    lines.push_back({Shape::directive, "#ifndef _OPENMP\n#error \"compile with -fopenmp\"\n#endif"});
  if (has_flag(module, "-funsigned-char") || has_flag(module, "-fsigned-char")) {
    const bool is_signed = module.unit()[Key::target].record().flag(Key::char_signed);
    lines.push_back(
        {Shape::declaration, is_signed ? "_Static_assert((char)-1 < 0, \"compile with -fsigned-char\");"
                                       : "_Static_assert((char)-1 > 0, \"compile with -funsigned-char\");"});
  }
  return lines;
}

}  // namespace optree
