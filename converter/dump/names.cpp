#include "dump/names.h"

#include <charconv>
#include <cstdint>

namespace optree::dump {
namespace {

void append_utf8(std::string& text, std::uint32_t code) {
  const int continuations = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const unsigned lead = continuations == 0 ? 0 : 0xff80U >> continuations;
  text += static_cast<char>(lead | code >> 6 * continuations);
  for (int left = continuations; left-- > 0;) text += static_cast<char>(0x80 | (code >> 6 * left & 0x3f));
}

bool has_attributes(Type type) {
  while (type && !type.attributes().has(Key::attributes)) type = type.wrapped();
  return static_cast<bool>(type);
}

}  // namespace

std::string_view identifier_of(Value declaration) {
  const std::string_view special = declaration.attributes().text(Key::special);
  const std::string_view variant = declaration.attributes().text(Key::variant);
  if (special == "conversion") return "__conv_op ";
  if (special == "constructor")
    return variant.empty() ? "__ct " : variant == "base" ? "__ct_base " : "__ct_comp ";
  if (special != "destructor") return declaration.name();
  if (variant.empty()) return "__dt ";
  return variant == "base" ? "__dt_base " : variant == "complete" ? "__dt_comp " : "__dt_del ";
}

Type named_part(Type type) {
  while (type.kind() == TypeKind::qualified_type && type.name().empty()) type = type.wrapped();
  return type;
}

Qualified::Qualified(Type type, unsigned inherited) : type(type), qualifiers(inherited) {
  for (Type wrapper = type; wrapper && wrapper.wrapped(); wrapper = wrapper.wrapped()) {
    const Attributes flags = wrapper.attributes();
    if (wrapper.kind() != TypeKind::qualified_type) continue;
    qualifiers |= const_ * flags.flag(Key::const_) | volatile_ * flags.flag(Key::volatile_) |
                  restrict_ * flags.flag(Key::restrict_) | atomic * flags.flag(Key::atomic);
  }
}

LostNames::LostNames(const Module& module) {
  for (const Type type : module.types()) {
    if (type.kind() != TypeKind::typedef_type) continue;
    if (const Qualified qualified(type); qualified.qualifiers != 0 || has_attributes(type))
      typedefs_[shape_of(type.stripped())].push_back(qualified);
  }
}

LostNames::Shape LostNames::shape_of(Type type) {
  switch (type.kind()) {
    case TypeKind::integer_type:
    case TypeKind::real_type: return {type.kind(), type.name(), 0, type.precision()};
    case TypeKind::vector_type:
      return {type.kind(), {}, type.element().id().index, type.length().value_or(0)};
    case TypeKind::pointer_type: return {type.kind(), {}, type.pointee().id().index, 0};
    default: return {type.kind(), {}, type.id().index, 0};
  }
}

std::vector<std::string_view> LostNames::of(const Qualified& type) const {
  std::vector<std::string_view> names;
  const auto found = typedefs_.find(shape_of(named_part(type.type)));
  if (found == typedefs_.end()) return names;
  for (const Qualified& each : found->second) {
    if ((each.qualifiers & ~type.qualifiers) != 0 || has_attributes(each.type))
      names.push_back(each.type.name());
  }
  return names;
}

std::string without_universal_names(std::string_view text) {
  constexpr std::size_t length = 10;
  std::string result;
  for (std::size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\')) {
    result += text.substr(0, at);
    text.remove_prefix(at);
    std::uint32_t code = 0;
    const bool is_name =
        text.size() >= length && text[1] == 'U' &&
        std::from_chars(&text[2], text.data() + length, code, 16).ptr == text.data() + length;
    // Any other escape is kept whole, so that a string's \\U is not taken for one.
    const std::string_view escape = text.substr(0, is_name ? length : 2);
    is_name ? append_utf8(result, code) : void(result += escape);
    text.remove_prefix(escape.size());
  }
  return result += text;
}

}  // namespace optree::dump
