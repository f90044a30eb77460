#include "optree/lookup.h"

#include <algorithm>
#include <array>

namespace optree {
namespace {

std::array<std::string_view, 5> names_of(Value declaration) {
  const Attributes attributes = declaration.attributes();
  return {declaration.name(), attributes.text(Key::qualified_name), attributes.text(Key::signature),
          attributes.text(Key::symbol), declaration.key()};
}

constexpr std::array<std::pair<std::string_view, TypeKind>, 4> keywords = {{
    {"struct ", TypeKind::record_type},
    {"class ", TypeKind::record_type},
    {"union ", TypeKind::union_type},
    {"enum ", TypeKind::enumeral_type},
}};

}  // namespace

bool is_named(Value declaration, std::string_view name) {
  if (!declaration || name.empty()) return false;
  const auto names = names_of(declaration);
  return std::find(names.begin(), names.end(), name) != names.end();
}

bool is_named(Type type, std::string_view name) {
  if (!type) return false;
  for (const auto& [keyword, kind] : keywords) {
    if (name.starts_with(keyword) && type.kind() == kind) name.remove_prefix(keyword.size());
  }
  return !name.empty() && (type.name() == name || type.attributes().text(Key::qualified_name) == name);
}

std::vector<Value> find_globals(const Module& module, std::string_view name) {
  std::vector<Value> found;
  for (const Value global : module.globals()) {
    if (is_named(global, name)) found.push_back(global);
  }
  return found;
}

Value find_function(const Module& module, std::string_view name) {
  for (const Value global : module.globals()) {
    if (global.is(RegisterKind::function_decl) && is_named(global, name)) return global;
  }
  return {};
}

std::vector<Type> find_types(const Module& module, std::string_view name) {
  std::vector<Type> found;
  for (const Type type : module.types()) {
    if (is_named(type, name)) found.push_back(type);
  }
  return found;
}

Value find_in_scope(Op op, std::string_view name) {
  const Value function = op.is(Kind::function_decl)          ? op.operand(0)
                         : op.enclosing(Kind::function_decl) ? op.enclosing(Kind::function_decl).operand(0)
                                                             : Value();
  Value at_file_scope;
  for (Op scope = op; scope; scope = scope.parent()) {
    for (const Value declared : scope.registers()) {
      if (!is_named(declared, name)) continue;
      // A static local is a global, but only its own function sees it.
      const Value home = declared.attributes().global(Key::function);
      if (!declared.is_global() || (home && home == function)) return declared;
      if (!home && !at_file_scope) at_file_scope = declared;
    }
  }
  return at_file_scope;
}

std::optional<std::size_t> find_field(Type record, std::string_view name) {
  const Attribute::Range fields = record.fields();
  for (std::size_t index = 0; index < fields.size() && !name.empty(); ++index) {
    if (fields[index].record().text(Key::name) == name) return index;
  }
  return std::nullopt;
}

GlobalIndex::GlobalIndex(const Module& module) {
  for (const Value global : module.globals()) {
    for (const std::string_view name : names_of(global)) {
      if (name.empty()) continue;
      std::vector<Value>& named = by_name_[name];
      if (named.empty() || named.back() != global) named.push_back(global);
    }
  }
}

std::span<const Value> GlobalIndex::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? std::span<const Value>() : found->second;
}

}  // namespace optree
