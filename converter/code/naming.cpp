#include "code/naming.h"

namespace optree {

std::string display_name(Value declaration) {
  const Attributes attributes = declaration.attributes();
  if (declaration.name().starts_with("__builtin_"))
    return std::string(attributes.has(Key::symbol) ? attributes.text(Key::symbol) : declaration.name());
  const Type owner = attributes.type(Key::class_);
  if (owner && attributes.is(Special::vtable)) return "vtable of " + std::string(qualified_name(owner));
  // GCC does not mark the C functions that it declares by itself.
  const bool is_c_function =
      attributes.has(Key::language) ||
      (attributes.flag(Key::artificial) && attributes.text(Key::symbol) == declaration.name());
  if (is_c_function && !declaration.name().empty()) return std::string(declaration.name());
  if (attributes.has(Key::signature)) return std::string(attributes.text(Key::signature));
  return declaration.name().empty() ? "(unnamed)" : std::string(declaration.qualified_name());
}

std::string_view qualified_name(Type type) {
  const Attribute qualified = type.attributes()[Key::qualified_name];
  return qualified ? qualified.text() : type.name();
}

std::string qualified_enumerator(Type enumeration, std::string_view name) {
  const std::string_view own = qualified_name(enumeration);
  const std::size_t outer = own.rfind("::");
  const std::string_view scope = enumeration.attributes().flag(Key::scoped)
                                     ? own
                                     : own.substr(0, outer == std::string_view::npos ? 0 : outer);
  return std::string(scope).append(scope.empty() ? "" : "::").append(name);
}

std::string_view keyword_of(Type type) {
  switch (type.kind()) {
    case TypeKind::record_type: return type.attributes().flag(Key::declared_class) ? "class" : "struct";
    case TypeKind::union_type: return "union";
    case TypeKind::enumeral_type: return "enum";
    default: return {};
  }
}

bool is_declared_type(Type type) {
  return (type.kind() == TypeKind::typedef_type || !keyword_of(type).empty()) && type.location() &&
         !type.attributes().flag(Key::member_pointer) && !type.name().starts_with("__as_base ");
}

std::vector<bool> local_types(const Module& module) {
  std::vector<bool> is_local(module.types().size());
  for (const Op op : module.root().subtree()) {
    if (!op.is(Kind::bind_expr)) continue;
    for (const Attribute entry : op.attributes().items(Key::declares)) {
      if (const Type type = entry.record().type(Key::type)) is_local[type.id().index] = true;
    }
  }
  for (const Type type : module.types()) {
    const bool is_in_function = type.attributes().has(Key::function);
    const Type owner =
        keyword_of(type).empty() && !type.wrapped() ? Type() : type.attributes().type(Key::class_);
    if (is_in_function || (owner && owner.attributes().has(Key::function))) is_local[type.id().index] = true;
  }
  return is_local;
}

std::vector<std::string_view> typedef_names(const Module& module) {
  std::vector<std::string_view> names(module.types().size());
  for (const Type type : module.types()) {
    if (type.kind() != TypeKind::typedef_type) continue;
    Type target = type.wrapped();
    while (target.kind() == TypeKind::qualified_type) target = target.wrapped();
    // A function's own typedef does not name a type that others know.
    const bool is_foreign = type.attributes().has(Key::function) && !target.attributes().has(Key::function);
    if (keyword_of(target).empty() || !target.name().empty() || is_foreign) continue;
    std::string_view& known = names[target.id().index];
    if (known.empty() || qualified_name(type) < known) known = qualified_name(type);
  }
  return names;
}

}  // namespace optree
