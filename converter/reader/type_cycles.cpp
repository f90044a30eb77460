#include "reader/type_cycles.h"

#include <vector>

namespace optree {
namespace {

/// What a type's spelling mentions. It stops at records and enums, which are spelled by name.
void spelled_parts(Type type, std::vector<Type>& parts) {
  const Attributes attributes = type.attributes();
  if (type.kind() == TypeKind::record_type || type.kind() == TypeKind::union_type) return;
  for (const Key key : {Key::type, Key::pointee, Key::element, Key::returns})
    parts.push_back(attributes.type(key));
  if (type.kind() != TypeKind::typedef_type && type.kind() != TypeKind::enumeral_type) {
    parts.push_back(attributes.type(Key::class_));
  }
  for (const Attribute parameter : attributes.items(Key::parameters)) parts.push_back(parameter.type());
}

/// What an object of the type holds by value.
void contained_parts(Type type, std::vector<Type>& parts) {
  const Attributes attributes = type.attributes();
  if (type.kind() == TypeKind::offset_type) return;
  for (const Key key : {Key::type, Key::element}) parts.push_back(attributes.type(key));
  for (const Key key : {Key::fields, Key::bases}) {
    for (const Attribute item : attributes.items(key)) parts.push_back(item.record().type(Key::type));
  }
}

/// A depth-first search in which a type stays on the stack, below its parts, while they are visited.
Type find_cycle(const Module& module, void (*add_parts)(Type, std::vector<Type>&)) {
  enum class State : char { unseen, open, closed };
  std::vector<State> states(module.types().size());
  std::vector<Type> stack(module.types().begin(), module.types().end());
  std::vector<Type> parts;
  while (!stack.empty()) {
    const Type type = stack.back();
    State& state = states[type.id().index];
    if (state != State::unseen) {
      state = State::closed;
      stack.pop_back();
      continue;
    }
    state = State::open;
    parts.clear();
    add_parts(type, parts);
    for (const Type part : parts) {
      if (part && states[part.id().index] == State::open) return part;
      if (part && states[part.id().index] == State::unseen) stack.push_back(part);
    }
  }
  return {};
}

}  // namespace

Type find_cyclic_type(const Module& module) {
  const Type endless = find_cycle(module, spelled_parts);
  return endless ? endless : find_cycle(module, contained_parts);
}

}  // namespace optree
