#include "print/text_of.h"

#include <algorithm>

#include "model/text.h"

namespace optree {
namespace {

bool is_word(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-' || c == '+' || c == '.';
  });
}

}  // namespace

const std::string& TextOf::type(Type type) {
  std::string& text = types_[type.id().index];
  if (text.empty()) text = declaration(type, "");
  return text;
}

std::string TextOf::declaration(Type type, std::string_view name) const {
  return printable(spell(type, name, spelling_));
}

std::string TextOf::declaration(Value inner_register) const {
  return printable(spell_declaration(inner_register, spelling_));
}

std::string TextOf::global(Value global) {
  const Attributes attributes = global.attributes();
  if (attributes.has(Key::signature) && !attributes.has(Key::language))
    return '@' + printable(attributes.text(Key::signature).substr(0, longest_spelling));
  if (attributes.has(Key::qualified_name) && !attributes.has(Key::function))
    return '@' + printable(global.qualified_name().substr(0, longest_spelling));
  return printable(global.key());
}

void TextOf::append(std::string& out, Attributes attributes, std::initializer_list<Key> shown) {
  for (const Attribute attribute : attributes.all()) {
    if (std::find(shown.begin(), shown.end(), attribute.key()) != shown.end()) continue;
    const KeyInfo& key = info(attribute.key());
    if (out.back() != '{') out += ' ';
    out += key.name;
    if (key.shape == Shape::flag && attribute.flag()) continue;
    out += '=';
    if (!key.is_list) {
      append_item(out, key.shape, attribute);
      continue;
    }
    out += '[';
    for (std::size_t index = 0; const Attribute item : attribute.items()) {
      if (index++ > 0) out += ", ";
      append_item(out, key.shape, item);
    }
    out += ']';
  }
}

void TextOf::append_item(std::string& out, Shape shape, Attribute item) {
  switch (shape) {
    case Shape::flag: out += item.flag() ? "true" : "false"; break;
    case Shape::number: out += std::to_string(item.number()); break;
    case Shape::text:
    case Shape::integer:
      out += is_word(item.text()) ? std::string(item.text()) : in_quotes(item.text());
      break;
    case Shape::type: out += '(' + type(item.type()) + ')'; break;
    case Shape::global: out += item.global() ? global(item.global()) : "erased"; break;
    case Shape::location: out += module_.describe(item.location()); break;
    case Shape::record:
      append(out += '{', item.record());
      out += '}';
      break;
  }
}

}  // namespace optree
