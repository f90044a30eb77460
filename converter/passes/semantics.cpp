#include "passes/semantics.h"

#include <algorithm>
#include <array>

#include "model/words.h"
#include "optree/views.h"
#include "passes/integer.h"

namespace optree::passes {
namespace {}  // namespace

Arithmetic Arithmetic::of(const Module& module) {
  const std::string_view triple = module.unit()[Key::target].record().text(Key::triple);
  Arithmetic arithmetic{.faults = Faults(module),
                        .has_excess_precision = triple.starts_with("m68k") ||
                                                (triple.starts_with('i') && triple.find("86-") == 2)};
  for (const Attribute item : module.unit().items(Key::flags)) {
    const std::string_view flag = item.text();
    if (is_one_of(flag, {"-fwrapv", "-fno-strict-overflow"})) arithmetic.wraps = true;
    if (is_one_of(flag, {"-fno-wrapv", "-fstrict-overflow", "-ftrapv"})) arithmetic.wraps = false;
    arithmetic.has_excess_precision |= is_one_of(flag, {"-m16", "-m32", "-mno-sse", "-mno-sse2"}) ||
                                       (flag.starts_with("-mfpmath=") && flag != "-mfpmath=sse");
  }
  return arithmetic;
}

Arithmetic Arithmetic::in(Op definition) const {
  Arithmetic own = *this;
  own.faults = faults.in(definition);
  if (is_definition(definition) && definition.operand(0).attributes().gcc_attribute("optimize"))
    own.wraps = false;
  return own;
}

bool is_volatile(Type type) { return type.has_qualifier(Key::volatile_) || type.has_qualifier(Key::atomic); }

// Listing the harmless ones keeps a declaration that has an attribute of a target or of a later GCC.
bool has_plain_attributes(Value declaration) {
  const Attribute::Range attributes = declaration.attributes().items(Key::attributes);
  return std::all_of(attributes.begin(), attributes.end(), [](Attribute attribute) {
    return is_one_of(attribute.record().text(Key::name),
                     {"access",        "aligned",    "alloc_align", "alloc_size",
                      "always_inline", "artificial", "cold",        "const",
                      "deprecated",    "flatten",    "format",      "format_arg",
                      "gnu_inline",    "hot",        "leaf",        "malloc",
                      "maybe_unused",  "mode",       "no_icf",      "no_instrument_function",
                      "noclone",       "nodiscard",  "noinline",    "noipa",
                      "nonnull",       "nonstring",  "noreturn",    "nothrow",
                      "optimize",      "packed",     "pure",        "returns_nonnull",
                      "sentinel",      "unused",     "visibility",  "warn_unused_result"});
  });
}

Value assigned_value(Op op) {
  if (!op.is(Kind::modify_expr) || !op.result() || op.result().is_place() || op.attributes()) return {};
  const Value place = op.operand(0);
  const Value value = op.operand(1);
  const FieldAccess field{place};
  const bool may_narrow = (field && field.is_bit_field()) || place.producer().is(Kind::bit_field_ref);
  const bool is_exact = !may_narrow && width_of(op.type()) &&
                        value.type().stripped() == op.type().stripped() &&
                        place.type().stripped() == op.type().stripped();
  return is_exact ? value : Value();
}

void erase_if_spare(Editor& editor, Value value) {
  if (!value || value.is_erased() || value.is_place() || !value.uses().empty()) return;
  const Op op = value.producer();
  const bool is_conversion = op.is(Kind::nop_expr) && op.operand(0) && !op.operand(0).is_place();
  if (IntegerConstant(op) || is_conversion) editor.erase(op);
}

void replace(Editor& editor, Op op, Value value) {
  const std::array operands = {op.operand(0), op.operand(1)};
  editor.replace_all_uses(op.result(), value);
  editor.erase(op);
  for (const Value operand : operands) erase_if_spare(editor, operand);
}

}  // namespace optree::passes
