// The parts of the handles that are too long to be inline.
#include "optree/module.h"

#include <functional>

#include "model/text.h"
#include "optree/error.h"

namespace optree {

std::uint32_t detail::Storage::global_with_key(std::string_view key) const {
  return key_index.find(std::hash<std::string_view>()(key), [&](std::uint32_t index) {
    return !nodes[index].is_erased && text(nodes[index].key) == key;
  });
}

void detail::refuse_null(const char* what) {
  throw Error(std::string("the tree lacks ") + what + " that is needed here: the handle is null");
}

void detail::refuse_index(std::size_t index, std::size_t size) {
  throw Error("there is no element " + std::to_string(index) + " among " + std::to_string(size));
}

void detail::refuse_shape(Key key, std::string_view wanted) {
  throw Error(std::string("the attribute \"").append(name_of(key)).append("\" is not ").append(wanted));
}

Module::Module() : storage_(std::make_unique<detail::Storage>()) {
  storage_->version = format_version;
  storage_->nodes.push_back({.kind = static_cast<std::uint8_t>(Kind::module)});
}

std::string Module::describe(const Location& location) const {
  if (!location) return printable(unit().text(Key::source));
  return printable(file(location.file).path) + ':' + std::to_string(location.caret.line) + ':' +
         std::to_string(location.caret.column);
}

Attributes Attributes::gcc_attribute(std::string_view name) const {
  for (const Attribute item : items(Key::attributes)) {
    if (item.record().text(Key::name) == name) return item.record();
  }
  return {};
}

bool Type::is_integral() const {
  return is(TypeKind::integer_type) || is(TypeKind::enumeral_type) || is(TypeKind::boolean_type) ||
         is(TypeKind::bitint_type);
}

bool Type::has_qualifier(Key qualifier) const {
  for (Type type = *this; type;
       type = type.kind() == TypeKind::array_type ? type.element() : type.wrapped()) {
    type = type.significant();
    if (type.attributes().flag(qualifier)) return true;
  }
  return false;
}

std::int64_t Type::align() const {
  for (Type type = *this; type; type = type.wrapped()) {
    type = type.significant();
    if (const Attribute own = type.attributes()[Key::align]) return own.number();
  }
  return 0;
}

std::string_view Value::qualified_name() const {
  const Attribute qualified = attributes()[Key::qualified_name];
  return qualified ? qualified.text() : name();
}

Op Value::definition() const {
  for (const Use use : uses()) {
    if (use.user().is(Kind::function_decl) || use.user().is(Kind::var_decl)) return use.user();
  }
  return {};
}

Op Op::child(Kind wanted) const {
  for (const Op op : body()) {
    if (op.is(wanted)) return op;
  }
  return {};
}

Op Op::enclosing(Kind wanted) const {
  Op op = parent();
  while (op && !op.is(wanted)) op = op.parent();
  return op;
}

Location Op::nearest_location() const {
  for (Op op = *this; op; op = op.parent()) {
    if (op.location_id()) return op.location();
    const Use use = op.result() ? op.result().uses().front() : Use();
    if (use && use.user().location_id()) return use.user().location();
  }
  return {};
}

}  // namespace optree
