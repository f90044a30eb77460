#include "emit_c/conventions.h"

#include <unordered_set>

#include "emit_c/flags.h"

namespace optree::emit {
namespace {

/// What each of the module's names that ends in digits has before them.
std::unordered_set<std::string_view> numbered_stems(const Module& module) {
  std::unordered_set<std::string_view> stems;
  const auto note = [&](std::string_view name) {
    const std::size_t length = name.find_last_not_of("0123456789") + 1;
    if (length < name.size()) stems.insert(name.substr(0, length));
  };
  for (const Op op : module.root().subtree()) {
    for (const Value each : op.registers()) note(each.name());
  }
  for (const Type type : module.types()) {
    note(type.name());
    for (const Attribute item : type.attributes().items(Key::enumerators))
      note(item.record().text(Key::name));
  }
  return stems;
}

}  // namespace

Conventions::Conventions(const Module& module)
    : rounds_by_mode(has_flag(module, "-frounding-math")),
      // The x87 may keep a decimal constant in more precision than its type has.
      allows_decimal(module.unit()[Key::target].record().number(Key::pointer_size) == 64 &&
                     !has_flag(module, "-mfpmath") && !rounds_by_mode),
      is_sanitized(has_flag(module, "-fsanitize=")),
      has_unsigned_wchar(module.unit()[Key::target].record().text(Key::triple).starts_with("arm") &&
                         !has_flag(module, "-fshort-wchar")) {
  // A second `t` is called t_2, so the prefix must not end in an underscore.
  for (const auto stems = numbered_stems(module); stems.contains(temporary_prefix);)
    temporary_prefix = temporary_prefix == "t" ? "tmp" : temporary_prefix + 'p';
}

}  // namespace optree::emit
