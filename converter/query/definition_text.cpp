#include "query/definition_text.h"

#include <utility>

#include "code/naming.h"

namespace optree {

DefinitionText::DefinitionText(const Module& module) : is_cxx_(module.is_cxx()) {
  spelling_ = {.cxx = is_cxx_, .name_of = [this](Type type) { return name_of(type); }};
}

std::string DefinitionText::definition(Type type) {
  const Attributes attributes = type.attributes();
  std::string text = std::string(keyword_of(type)) + (attributes.flag(Key::scoped) ? " class" : "");
  if (!type.name().empty()) (text += ' ') += qualified_name(type);
  if (attributes.flag(Key::incomplete)) return text;
  for (const char* separator = " : "; const Attribute item : attributes.items(Key::bases)) {
    const Attributes base = item.record();
    if (base.flag(Key::indirect)) continue;
    text.append(std::exchange(separator, ", ")).append(base.flag(Key::virtual_) ? "virtual " : "");
    text.append(base.text(Key::access)).append(" ").append(name_of(base.type(Key::type)));
  }
  text += " {";
  for (const Attribute item : attributes.items(Key::fields)) {
    const Attributes field = item.record();
    if (field.flag(Key::artificial)) continue;
    text += ' ' + spell_field(field);
    text += field.has(Key::width) ? " : " + std::to_string(field[Key::width].number()) + ';' : ";";
  }
  for (const char* separator = " "; const Attribute item : attributes.items(Key::enumerators)) {
    text.append(std::exchange(separator, ", ")).append(item.record().text(Key::name));
    text.append(" = ").append(item.record().text(Key::value));
  }
  return text + (attributes.flag(Key::is_packed) ? " } __attribute__((packed))" : " }");
}

/// Long types are spelled out up to a total, since `struct { struct {...} a, b; } a, b;` doubles at each
/// level.
std::string DefinitionText::spell_field(Attributes field) {
  constexpr std::size_t longest_fields = 4 << 20;
  const Type type = field.type(Key::type);
  std::string text = spell(type, field.text(Key::name), spelling_);
  if (text.size() <= longest_spelling || (long_fields_ += text.size()) <= longest_fields) return text;
  return spell(type, field.text(Key::name), {.cxx = is_cxx_});
}

std::string_view DefinitionText::name_of(Type type) {
  const auto [entry, is_new] = names_.try_emplace(type.id().index);
  if (is_new) {
    entry->second = spell(type, "", {.cxx = is_cxx_});
    if (type.name().empty()) entry->second = definition(type);
  }
  return entry->second;
}

}  // namespace optree
