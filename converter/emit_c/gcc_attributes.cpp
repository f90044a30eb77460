#include "emit_c/gcc_attributes.h"

#include <unordered_set>

#include "emit_c/literals.h"
#include "emit_c/names.h"

namespace optree::emit {
namespace {

bool is_left_out(std::string_view name) {
  static const std::unordered_set<std::string_view> names = {
      // The export has their outcome.
      "alias", "aligned", "cleanup", "common", "copy", "gnu_inline", "hardbool", "ifunc", "mode", "noreturn",
      "_Noreturn", "packed", "scalar_storage_order", "section", "transparent_union", "vector_size",
      "visibility", "weak", "weakref",
      // They only steer warnings.
      "access", "deprecated", "designated_init", "error", "fallthrough", "fd_arg", "fd_arg_read",
      "fd_arg_write", "flag_enum", "null_terminated_string_arg", "format", "format_arg", "maybe_unused",
      "nodiscard", "nonstring", "sentinel", "unavailable", "unused", "warn_if_not_aligned", "warn_unused",
      "warn_unused_result", "warning",
      // They only promise the optimizer what a correct program does anyway.
      "alloc_align", "alloc_size", "assume_aligned", "leaf", "malloc", "nonnull", "nonnull_if_nonzero",
      "nothrow", "reproducible", "unsequenced", "returns_nonnull", "transaction_pure"};
  // GCC puts a space or a star in the names of its own marks, so that no program can write them.
  return names.contains(name) || name.find_first_of(" *") != std::string_view::npos;
}

std::string argument_text(Attributes argument, std::string_view attribute) {
  if (argument.has(Key::value)) return integer_literal(argument.text(Key::value), "int").text;
  if (argument.has(Key::text)) return string_literal(argument.text(Key::text));
  if (argument.has(Key::name)) return checked_word(argument.text(Key::name));
  refuse("the attribute " + std::string(attribute) + " names a type or a declaration");
}

}  // namespace

std::string kept_attributes(Attributes owner) {
  std::string list;
  std::unordered_set<std::string> seen;
  for (const Attribute item : owner.items(Key::attributes)) {
    const std::string_view name = item.record().text(Key::name);
    if (is_left_out(name)) continue;
    std::string text = checked_word(name);
    std::string arguments;
    for (const Attribute argument : item.record().items(Key::arguments))
      append_item(arguments, argument_text(argument.record(), text));
    if (!arguments.empty()) text = invoke(text, arguments).text;
    if (seen.insert(text).second) append_item(list, text);
  }
  return list;
}

std::string aligned_attribute(std::int64_t bits) { return invoke("aligned", std::to_string(bits / 8)).text; }

std::string storage_order_attribute(std::string_view byte_order) {
  return invoke("scalar_storage_order", string_literal(std::string(byte_order) + "-endian")).text;
}

std::string attribute_clause(const std::string& list) {
  return list.empty() ? "" : " __attribute__((" + list + "))";
}

}  // namespace optree::emit
