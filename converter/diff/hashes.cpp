#include "diff/hashes.h"

#include <algorithm>
#include <set>

#include "code/naming.h"
#include "optree/code.h"
#include "optree/stack.h"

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
    case Key::distinction:
    case Key::ordinal:
    case Key::named_after:
    case Key::initializes:
    case Key::noexcept_unknown:
    case Key::new_or_delete:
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
    : typedef_names_(typedef_names(module)),
      references_(module.id_limit()),
      outlines_(module.types().size()),
      layouts_(module.types().size()) {
  // Format 1 names a lambda by its line and column.
  if (module.version() < 2) count_lambdas(module);
}

void Hashes::count_lambdas(const Module& module) {
  using Position = std::pair<std::uint32_t, std::uint32_t>;
  const auto position_of = [](const Location& at) { return Position(at.caret.line, at.caret.column); };
  // A lambda that initializes a global goes by its name, since the order of definitions does not count.
  std::map<std::uint32_t, std::string_view> variables;
  for (const Value global : module.globals()) {
    if (!global.is(RegisterKind::var_decl) || is_nameless(global) || global.attributes().has(Key::function))
      continue;
    const Type type = global.type().stripped();
    if (type.attributes().flag(Key::lambda) && !type.attributes().has(Key::function) &&
        global.location().file == type.location().file &&
        position_of(global.location()) <= position_of(type.location()))
      variables.try_emplace(type.id().index, global.name());
  }
  std::map<std::pair<std::string_view, std::uint32_t>, std::map<Position, std::string_view>>
      by_scope_and_file;
  for (const Type type : module.types()) {
    if (!type.attributes().flag(Key::lambda)) continue;
    const std::string_view name = qualified_name(type);
    const Location at = type.location();
    by_scope_and_file[{name.substr(0, name.rfind(lambda_mark)), at.file.index}].try_emplace(
        position_of(at), variables[type.id().index]);
  }
  for (const auto& [home, places] : by_scope_and_file) {
    for (std::size_t number = 0; const auto& [at, variable] : places) {
      Lambdas& lambdas = lambdas_[std::to_string(at.first) + ':' + std::to_string(at.second)];
      lambdas.scope_lengths.insert(home.first.size());
      lambdas.labels[home.first][home.second] =
          variable.empty() ? std::to_string(++number) : "of " + std::string(variable);
    }
  }
}

// The lambda's scope is the longest one that the text before it ends in.
std::string Hashes::lambda_label(std::string_view before, std::string_view position, FileId file) const {
  const auto lambdas = lambdas_.find(position);
  if (lambdas == lambdas_.end()) return "(lambda)";
  for (const std::size_t length : lambdas->second.scope_lengths) {
    if (length > before.size()) continue;
    const auto scope = lambdas->second.labels.find(before.substr(before.size() - length));
    if (scope == lambdas->second.labels.end()) continue;
    const auto own = scope->second.find(file.index);
    return "(lambda " + (own == scope->second.end() ? scope->second.begin() : own)->second + ')';
  }
  return "(lambda)";
}

std::string Hashes::without_positions(std::string_view name, FileId file) const {
  const std::string_view whole = name;
  std::string stable;
  while (true) {
    const std::size_t start = std::min(name.find(lambda_mark), name.find(unnamed_mark));
    const std::size_t end = name.find(')', start);
    stable += name.substr(0, end == std::string_view::npos ? end : start);
    if (end == std::string_view::npos) return stable;
    if (name.substr(start).starts_with(lambda_mark)) {
      stable += lambda_label(whole.substr(0, whole.size() - name.size() + start),
                             name.substr(start, end - start).substr(lambda_mark.size()), file);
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
  const std::string text = without_positions(display_name(global), global.location().file);
  const std::string_view special = attributes.text(Key::special);
  if (attributes.has(Key::variant)) return text + " (" + std::string(attributes.text(Key::variant)) + ')';
  if (special == "thunk" || global.name().starts_with("_ZTC"))
    return text + " (" + std::string(attributes.text(Key::symbol)) + ')';
  return special.starts_with("coroutine_") ? text + " (" + std::string(special) + ')' : text;
}

std::string Hashes::name(Type type) const {
  if (has_typedef_name(type)) return without_positions(typedef_names_[type.id().index], type.location().file);
  std::string text = without_positions(qualified_name(type), type.location().file);
  if (type.wrapped()) return text;
  // Its members say what it is, wherever it stands among the others.
  if (type.name().empty() && !type.attributes().flag(Key::lambda) && !text.empty())
    text = scope(type) + "(unnamed)";
  return std::string(keyword_of(type)) + ' ' + (text.empty() ? "{...}" : text);
}

std::string Hashes::scope(Type type) const {
  const std::string_view name = qualified_name(type);
  return without_positions(name.substr(0, name.rfind("(unnamed ")), type.location().file);
}

std::string_view Hashes::distinction(Value global) {
  return is_nameless(global) ? "" : global.attributes().text(Key::distinction);
}

Hash Hashes::reference(Value global) {
  Hash& known = references_[global.id().index];
  if (known == 0)
    known = mix(mix(outline(global.type()), is_nameless(global) ? "" : name(global)), distinction(global));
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
    for (Type link = type.significant(); link.wrapped(); link = link.wrapped().significant()) {
      if (link.attributes().has(Key::address_space))
        own = mix(own, link.attributes()[Key::address_space].number());
    }
    return own == 0 ? outline(type.stripped()) : mix(outline(type.stripped()), own);
  }
  const Hash kind = mix(1, name_of(type.kind()));
  if (type.attributes().flag(Key::member_pointer) && !type.fields().empty()) return kind;
  if (!keyword_of(type).empty()) {
    const std::string_view distinction = type.name().empty() ? "" : type.attributes().text(Key::distinction);
    return mix(mix(mix(mix(kind, name(type)), distinction), type.precision()), type.is_signed());
  }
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
    default: return item.bits();
  }
}

}  // namespace optree
