#include "diff/hashes.h"

#include <algorithm>
#include <set>

#include "optree/stack.h"
#include "query/entities.h"

namespace optree {
namespace {

constexpr std::string_view lambda_mark = "(lambda at ";
constexpr std::string_view unnamed_mark = "(unnamed at ";

/// Positions, names that are hashed elsewhere or not at all, and what GCC infers or sets only on demand.
bool is_incidental(Key key) {
  switch (key) {
    case Key::loc:
    case Key::qualified_name:
    case Key::signature:
    case Key::symbol:
    case Key::parameter_names:
    case Key::variable_name:
    case Key::declares:
    case Key::field:
    case Key::template_arguments:
    case Key::builtin:
    case Key::nothrow: return true;
    default: return false;
  }
}

}  // namespace

bool is_nameless(Value global) {
  const Attributes attributes = global.attributes();
  return global.is(RegisterKind::var_decl) &&
         (attributes.text(Key::linkage) == "none" || global.name().empty() || attributes.has(Key::holds) ||
          attributes.text(Key::special) == "guard" || global.name().starts_with("_ZGR") ||
          (attributes.flag(Key::artificial) && global.name().find('.') != std::string_view::npos));
}

Hashes::Hashes(const Module& module)
    : references_(module.id_limit()), outlines_(module.types().size()), layouts_(module.types().size()) {
  const std::vector<bool> is_local = local_types(module);
  for (const Type type : module.types()) {
    if (type.kind() != TypeKind::typedef_type || is_local[type.id().index]) continue;
    Type target = type.wrapped();
    while (target.kind() == TypeKind::qualified_type) target = target.wrapped();
    if (keyword_of(target).empty() || !target.name().empty()) continue;
    std::string_view& known = typedef_names_[target.id().index];
    if (known.empty() || qualified_name(type) < known) known = qualified_name(type);
  }
  count_lambdas(module);
}

void Hashes::count_lambdas(const Module& module) {
  std::map<std::string_view, std::set<std::pair<std::uint32_t, std::uint32_t>>> by_scope;
  for (const Type type : module.types()) {
    const std::string_view name = qualified_name(type);
    const Point at = type.location().caret;
    if (type.attributes().flag(Key::lambda))
      by_scope[name.substr(0, name.rfind(lambda_mark))].emplace(at.line, at.column);
  }
  for (const auto& [scope, places] : by_scope) {
    for (std::size_t number = 0; const auto& [line, column] : places)
      lambda_numbers_.try_emplace(std::to_string(line) + ':' + std::to_string(column), ++number);
  }
}

std::string Hashes::without_positions(std::string_view name) const {
  std::string stable;
  while (true) {
    const std::size_t start = std::min(name.find(lambda_mark), name.find(unnamed_mark));
    const std::size_t end = name.find(')', start);
    stable += name.substr(0, end == std::string_view::npos ? end : start);
    if (end == std::string_view::npos) return stable;
    if (name.substr(start).starts_with(lambda_mark)) {
      const auto found = lambda_numbers_.find(name.substr(start, end - start).substr(lambda_mark.size()));
      stable +=
          found == lambda_numbers_.end() ? "(lambda)" : "(lambda " + std::to_string(found->second) + ')';
    } else {
      stable += "(unnamed)";
    }
    name.remove_prefix(end + 1);
  }
}

std::string Hashes::name(Value global) const {
  const Attributes attributes = global.attributes();
  // GCC names it after whichever symbol the unit defines first.
  if (attributes.text(Key::special) == "initializer" && global.name().starts_with("_GLOBAL__"))
    return "_GLOBAL__sub_I";
  const std::string text = without_positions(display_name(global));
  const std::string_view special = attributes.text(Key::special);
  if (attributes.has(Key::variant)) return text + " (" + std::string(attributes.text(Key::variant)) + ')';
  if (special == "thunk" || global.name().starts_with("_ZTC"))
    return text + " (" + std::string(attributes.text(Key::symbol)) + ')';
  return special.starts_with("coroutine_") ? text + " (" + std::string(special) + ')' : text;
}

std::string Hashes::name(Type type) const {
  if (const auto found = typedef_names_.find(type.id().index); found != typedef_names_.end())
    return without_positions(found->second);
  std::string text = without_positions(qualified_name(type));
  if (type.wrapped()) return text;
  return std::string(keyword_of(type)) + ' ' + (text.empty() ? "{...}" : text);
}

Hash Hashes::reference(Value global) {
  Hash& known = references_[global.id().index];
  if (known == 0) known = mix(outline(global.type()), is_nameless(global) ? "" : name(global));
  return known;
}

Hash Hashes::outline(Type type) {
  if (!type) return 0;
  Hash& known = outlines_[type.id().index];
  if (known == 0) known = with_enough_stack([&] { return compute_outline(type); });
  return known;
}

Hash Hashes::compute_outline(Type type) {
  if (type.wrapped()) {
    Hash own = type.align() == type.stripped().align() ? 0 : type.align();
    for (const Key qualifier : {Key::const_, Key::volatile_, Key::restrict_, Key::atomic})
      own = 2 * own + (type.has_qualifier(qualifier) && !type.stripped().has_qualifier(qualifier) ? 1 : 0);
    for (Type link = type; link.wrapped(); link = link.wrapped()) {
      if (link.attributes().has(Key::address_space))
        own = mix(own, link.attributes()[Key::address_space].number());
    }
    return own == 0 ? outline(type.stripped()) : mix(outline(type.stripped()), own);
  }
  const Hash kind = mix(1, name_of(type.kind()));
  if (type.attributes().flag(Key::member_pointer) && !type.fields().empty()) return kind;
  if (!keyword_of(type).empty()) return mix(mix(mix(kind, name(type)), type.precision()), type.is_signed());
  return mix(kind, attributes(type.attributes(), {Key::size, Key::align}));
}

Hash Hashes::layout(Type type) {
  if (!type || !type.is_aggregate()) return outline(type);
  Hash& known = layouts_[type.id().index];
  if (known != 0) return known;
  return known = with_enough_stack([&] {
           Hash hash =
               mix(mix(mix(outline(type), type.size().value_or(-1)), type.align()), layout(type.element()));
           for (const Attribute item : type.fields()) {
             const Attributes field = item.record();
             hash = mix(mix(mix(hash, field[Key::offset].number()), field[Key::width].number()),
                        layout(field.type(Key::type)));
           }
           return hash;
         });
}

Hash Hashes::attributes(Attributes attributes, std::initializer_list<Key> ignored) {
  Hash hash = 0;
  for (const Attribute attribute : attributes.all()) {
    const Key key = attribute.key();
    if (is_incidental(key) || std::find(ignored.begin(), ignored.end(), key) != ignored.end()) continue;
    const KeyInfo& described = info(key);
    hash = mix(hash, static_cast<Hash>(key));
    if (!described.is_list) {
      hash = mix(hash, item(described.shape, attribute));
      continue;
    }
    for (const Attribute each : attribute.items()) hash = mix(hash, item(described.shape, each));
  }
  return hash;
}

Hash Hashes::item(Shape shape, Attribute item) {
  switch (shape) {
    case Shape::text:
    case Shape::integer: return mix(0, item.text());
    case Shape::type: return outline(item.type());
    case Shape::global: return !item.global() || is_nameless(item.global()) ? 0 : mix(0, name(item.global()));
    case Shape::record: return attributes(item.record());
    default: return item.number();
  }
}

}  // namespace optree
