#include "query/entities.h"

#include <algorithm>
#include <filesystem>

#include "model/text.h"

namespace optree {
namespace {

std::string normalized(const std::string& path) {
  return path.find("./") == std::string::npos ? path
                                              : std::filesystem::path(path).lexically_normal().string();
}

}  // namespace

std::string SourcePlace::text() const {
  if (line == 0) return printable(file);
  return printable(file) + ':' + std::to_string(line) + ':' + std::to_string(column);
}

SourcePlace place_of(const Module& module, const Location& location) {
  if (!location) return {std::string(module.unit().text(Key::source))};
  SourcePlace place{normalized(module.file(location.file).path), location.caret.line, location.caret.column};
  for (MacroId id = location.macro; id; id = module.macro(id).parent)
    place.macros.emplace_back(module.text(module.macro(id).name));
  std::reverse(place.macros.begin(), place.macros.end());
  return place;
}

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool is_source(const Module& module, FileId file) {
  const std::string_view path = module.file(file).path;
  const auto has_suffix = [&](std::initializer_list<std::string_view> suffixes) {
    return std::any_of(suffixes.begin(), suffixes.end(), [&](auto suffix) { return path.ends_with(suffix); });
  };
  return path == module.unit().text(Key::source)
             ? !has_suffix({".h", ".hh", ".H", ".hp", ".hxx", ".hpp", ".HPP", ".h++", ".tcc"})
             : has_suffix({".c", ".cc", ".cp", ".cxx", ".cpp", ".CPP", ".c++", ".C"});
}

std::string key_of(const Module& module, const Location& location) {
  if (!location) return "\n";
  const std::string& path = module.file(location.file).path;
  const bool is_main = path == module.unit().text(Key::source) && is_source(module, location.file);
  return '\n' + (is_main ? normalized(path) : std::string(base_name(path))) + ':' +
         std::to_string(location.caret.line) + ':' + std::to_string(location.caret.column) + '\n';
}

bool path_ends_with(std::string_view path, std::string_view ending) {
  if (ending.starts_with("./")) ending.remove_prefix(2);
  return path.ends_with(ending) &&
         (path.size() == ending.size() || path[path.size() - ending.size() - 1] == '/');
}

Value as_written(Value declaration) {
  // A thunk to a thunk to a variant is the longest chain that GCC makes.
  constexpr int longest_chain = 4;
  for (int link = 0; link < longest_chain; ++link) {
    const Value origin = declaration.attributes().global(Key::origin);
    if (!origin || !origin.is(RegisterKind::function_decl)) break;
    declaration = origin;
  }
  return declaration;
}

bool repeats_origin(Op definition) {
  if (!definition.is(Kind::function_decl)) return false;
  const Attributes attributes = definition.operand(0).attributes();
  const Value origin = attributes.global(Key::origin);
  return attributes.has(Key::variant) && attributes.text(Key::variant) != "deleting" && origin &&
         origin.definition();
}

std::string display_name(Value declaration) {
  const Attributes attributes = declaration.attributes();
  if (declaration.name().starts_with("__builtin_"))
    return std::string(attributes.has(Key::symbol) ? attributes.text(Key::symbol) : declaration.name());
  const Type owner = attributes.type(Key::class_);
  if (owner && attributes.text(Key::special) == "vtable")
    return "vtable of " + std::string(qualified_name(owner));
  // GCC does not mark the C functions that it declares by itself.
  const bool is_c_function =
      attributes.has(Key::language) ||
      (attributes.flag(Key::artificial) && attributes.text(Key::symbol) == declaration.name());
  if (is_c_function && !declaration.name().empty()) return std::string(declaration.name());
  if (attributes.has(Key::signature)) return std::string(attributes.text(Key::signature));
  return declaration.name().empty() ? "(unnamed)" : std::string(declaration.qualified_name());
}

Value wrapped_thread_local(Value function) {
  const bool is_wrapper = function && function.attributes().text(Key::special) == "tls_wrapper";
  return is_wrapper ? function.attributes().global(Key::origin) : Value();
}

std::string_view qualified_name(Type type) {
  const Attribute qualified = type.attributes()[Key::qualified_name];
  return qualified ? qualified.text() : type.name();
}

std::string_view keyword_of(Type type) {
  switch (type.kind()) {
    case TypeKind::record_type: return type.attributes().flag(Key::declared_class) ? "class" : "struct";
    case TypeKind::union_type: return "union";
    case TypeKind::enumeral_type: return "enum";
    default: return {};
  }
}

std::string identity_of(const Module& module, Type type) {
  return std::string(qualified_name(type)) + key_of(module, type.location());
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

Location location_in_source(Op op, const Context& context) {
  constexpr int farthest = 64;
  for (int step = 0; op && step < farthest; ++step) {
    if (op.location_id()) return op.location();
    const Use use = op.result() ? op.result().uses().front() : Use();
    op = use ? use.user() : op.parent();
  }
  return context.owner.location();
}

}  // namespace optree
