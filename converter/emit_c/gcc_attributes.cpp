#include "emit_c/gcc_attributes.h"

#include <array>
#include <charconv>
#include <unordered_set>
#include <vector>

#include "emit_c/literals.h"
#include "emit_c/names.h"

namespace optree::emit {
namespace {

// Any other is kept, so that an attribute of a target or of a later GCC is not lost.
bool is_left_out(Attributes attribute, Attributes owner) {
  static const std::unordered_set<std::string_view> names = {
      // The export has their outcome.
      "alias", "aligned", "cleanup", "common", "copy", "counted_by", "gnu_inline", "hardbool", "ifunc",
      "mode", "_Noreturn", "packed", "scalar_storage_order", "section", "transparent_union", "vector_size",
      "visibility", "weak", "weakref",
      // They only steer diagnostics.
      "deprecated", "designated_init", "error", "fallthrough", "fd_arg", "fd_arg_read", "fd_arg_write",
      "flag_enum", "null_terminated_string_arg", "format", "format_arg", "maybe_unused", "nodiscard",
      "nonstring", "sentinel", "unavailable", "unused", "warn_if_not_aligned", "warn_unused",
      "warn_unused_result", "warning",
      // It only matters in a transaction, which is refused.
      "transaction_pure"};
  const std::string_view name = attribute.text(Key::name);
  const bool has_arguments = !attribute.items(Key::arguments).empty();
  // With arguments it names the function that frees the result, which only warnings ask for.
  if (name == "malloc") return has_arguments;
  // It comes from the built-in function of that name, and C only takes it with a prototype.
  if (name == "nonnull") return !has_arguments && owner.flag(Key::unprototyped);
  if (attribute.has(Key::namespace_) && attribute.text(Key::namespace_) != "gnu") return true;
  // GCC puts a space or a star in the names of its own marks, so that no program can write them.
  return names.contains(name) || name.find_first_of(" *") != std::string_view::npos;
}

/// Takes the number that `text` starts with off it; 0 if there is none.
std::uint64_t take_number(std::string_view& text) {
  std::uint64_t number = 0;
  text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data());
  return number;
}

// GCC packs these into letters, and counts from 0. Brackets, `$` and `^` describe array parameters.
//   w0,1r2^3[$],$1   becomes   access(write_only, 1, 2), access(read_only, 3)
std::vector<std::string> access_attributes(std::string_view packed) {
  static constexpr std::string_view letters = "-rwx";
  static constexpr std::array<std::string_view, 4> modes = {"none", "read_only", "write_only", "read_write"};
  std::vector<std::string> attributes;
  while (!packed.empty()) {
    const std::size_t mode = letters.find(packed.front());
    packed.remove_prefix(1);
    if (mode == std::string_view::npos) continue;
    std::string arguments = std::string(modes[mode]) + ", " + std::to_string(take_number(packed) + 1);
    if (packed.starts_with('[')) packed.remove_prefix(std::min(packed.find(']'), packed.size() - 1) + 1);
    if (packed.starts_with(',') && !packed.starts_with(",$")) {
      packed.remove_prefix(1);
      append_item(arguments, std::to_string(take_number(packed) + 1));
    }
    attributes.push_back(invoke("access", arguments).text);
  }
  return attributes;
}

/// An export of format 1 has the names in `no_sanitize` as GCC's bits. Those without a name here come with
/// another.
std::string sanitizers_in(std::string_view decimal) {
  static constexpr std::array<std::string_view, 33> names = {"",
                                                             "address",
                                                             "kernel-address",
                                                             "thread",
                                                             "leak",
                                                             "shift-base",
                                                             "shift-exponent",
                                                             "integer-divide-by-zero",
                                                             "unreachable",
                                                             "vla-bound",
                                                             "null",
                                                             "return",
                                                             "signed-integer-overflow",
                                                             "bool",
                                                             "enum",
                                                             "float-divide-by-zero",
                                                             "float-cast-overflow",
                                                             "bounds",
                                                             "alignment",
                                                             "nonnull-attribute",
                                                             "returns-nonnull-attribute",
                                                             "object-size",
                                                             "vptr",
                                                             "bounds-strict",
                                                             "pointer-overflow",
                                                             "builtin",
                                                             "pointer-compare",
                                                             "pointer-subtract",
                                                             "",
                                                             "hwaddress",
                                                             "kernel-hwaddress",
                                                             "shadow-call-stack",
                                                             "memtag-stack"};
  std::uint64_t bits = take_number(decimal);
  // The attribute `no_sanitize_address` sets only the bit that the two kinds of that sanitizer share.
  if ((bits & 7) == 1) bits |= 2;
  std::string list;
  for (std::size_t bit = 0; bit < names.size(); ++bit) {
    if ((bits >> bit & 1) != 0 && !names[bit].empty()) (list += list.empty() ? "" : ",") += names[bit];
  }
  return string_literal(list);
}

std::string argument_text(Attributes argument, std::string_view attribute) {
  if (argument.has(Key::value) && attribute == "no_sanitize") return sanitizers_in(argument.text(Key::value));
  if (argument.has(Key::value)) return integer_literal(argument.text(Key::value), "int").text;
  if (argument.has(Key::text)) return string_literal(argument.text(Key::text));
  if (argument.has(Key::name)) return checked_word(argument.text(Key::name));
  refuse("the attribute " + std::string(attribute) + " names a type or a declaration");
}

/// One attribute of the export may stand for several in C.
std::vector<std::string> spellings(Attributes attribute) {
  const std::string name = checked_word(attribute.text(Key::name));
  const auto given = attribute.items(Key::arguments);
  if (name == "access" && !given.empty() && given[0].record().has(Key::text))
    return access_attributes(given[0].record().text(Key::text));
  std::string arguments;
  for (const Attribute argument : given) append_item(arguments, argument_text(argument.record(), name));
  return {arguments.empty() ? name : invoke(name, arguments).text};
}

}  // namespace

std::string kept_attributes(Attributes owner) {
  std::string list;
  std::unordered_set<std::string> seen;
  for (const Attribute item : owner.items(Key::attributes)) {
    if (is_left_out(item.record(), owner)) continue;
    for (const std::string& text : spellings(item.record())) {
      if (seen.insert(text).second) append_item(list, text);
    }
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
