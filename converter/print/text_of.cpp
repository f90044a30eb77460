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
    if (!out.empty() && out.back() != '{') out += ' ';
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

void TextOf::append_declared(std::string& out, Value inner_register) {
  append(out, inner_register.attributes(),
         {Key::qualified_name, Key::signature, Key::parameter_names, Key::namespace_, Key::class_,
          Key::template_arguments, Key::symbol, Key::distinction, Key::empty_pack, Key::ordinal});
}

void TextOf::append_details(std::string& out, Op op) {
  const Attributes attributes = op.attributes();
  if (const Attribute value = attributes[Key::value])
    (out += ' ') += op.is(Kind::string_cst) ? in_quotes(value.text()) : printable(value.text());
  if (attributes.has(Key::member))
    out += " ." + (attributes.has(Key::field) ? printable(attributes.text(Key::field))
                                              : std::to_string(attributes[Key::member].number()));
  append(out, attributes, {Key::value, Key::field, Key::member});
}

std::string TextOf::heading(Type declared) {
  const Attributes attributes = declared.attributes();
  const Attribute qualified = attributes[Key::qualified_name];
  std::string out =
      declared.wrapped()
          ? "typedef " + declaration(declared.wrapped(), qualified ? qualified.text() : declared.name())
          : "type " + type(declared);
  append(out, attributes,
         {Key::name, Key::qualified_name, Key::namespace_, Key::class_, Key::template_arguments, Key::type,
          Key::fields, Key::enumerators, Key::loc, Key::distinction, Key::empty_pack, Key::ordinal,
          Key::named_after, Key::initializes});
  return out;
}

std::string TextOf::member(Attributes field_or_enumerator) {
  const std::string_view name = field_or_enumerator.text(Key::name);
  const Type field_type = field_or_enumerator.type(Key::type);
  std::string out = field_type ? declaration(field_type, name)
                               : printable(name) + " = " + printable(field_or_enumerator.text(Key::value));
  append(out, field_or_enumerator, {Key::name, Key::type, Key::value, Key::loc});
  return out;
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
