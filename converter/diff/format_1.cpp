#include "diff/format_1.h"

#include <map>

#include "model/cxx_names.h"

namespace optree {
namespace {

bool is_newer(Key key) {
  switch (key) {
    case Key::qualified_name:
    case Key::signature:
    case Key::distinction:
    case Key::ordinal:
    case Key::named_after:
    case Key::initializes:
    case Key::empty_pack:
    case Key::version:
    case Key::parameter_attributes:
    case Key::default_arguments:
    case Key::has_default:
    case Key::friends:
    case Key::usings:
    case Key::namespaces:
    case Key::inherited_from:
    case Key::final:
    case Key::override:
    case Key::constinit_: return true;
    default: return false;
  }
}

/// Format 1 lacks some of these attributes, and has others in GCC's internal form.
bool is_newer(Attributes gcc_attribute) {
  const std::string_view name = gcc_attribute.text(Key::name);
  return name == "abi_tag" || name == "no_sanitize" ||
         ((name == "deprecated" || name == "unavailable") && !gcc_attribute.has(Key::arguments));
}

/// Whether the plugin exports it for its own sake, and not only because something else mentions it.
bool is_root(const Module& module, Attributes attributes, const Location& location) {
  if (!location || attributes.has(Key::class_) || attributes.has(Key::template_arguments)) return false;
  const File& file = module.file(location.file);
  const std::string_view scope = module.unit().text(Key::scope);
  return scope == "all" || (scope == "used" ? file.path == module.unit().text(Key::source) : !file.system);
}

/// What the export would hold if no friend, default or template argument led further.
Selection select_from_roots(const Module& module) {
  std::multimap<std::uint32_t, Value> member_globals;
  std::multimap<std::uint32_t, TypeId> member_types;
  std::optional<Selector> selector;
  selector.emplace(module, std::mem_fn(&Value::definition), [&](TypeId owner) {
    for (auto [each, end] = member_globals.equal_range(owner.index); each != end; ++each)
      selector->add(each->second);
    for (auto [each, end] = member_types.equal_range(owner.index); each != end; ++each)
      selector->add(each->second);
  });
  const auto consider = [&](auto entity, auto& members, Attributes attributes, const Location& location) {
    if (is_root(module, attributes, location)) selector->add(entity);
    if (attributes.has(Key::class_) && !attributes.has(Key::template_arguments))
      members.emplace(attributes.type(Key::class_).id().index, entity);
  };
  for (const Value global : module.globals()) {
    consider(global, member_globals, global.attributes(), global.location());
    if (global.definition()) selector->add(global);
  }
  for (const Type type : module.types()) {
    if (type.location()) consider(type.id(), member_types, type.attributes(), type.location());
  }
  return selector->finish();
}

class Reducer {
 public:
  explicit Reducer(Module& module) : module_(module), editor_(module, Checks::none) {}

  void run() {
    editor_.set_unit(reduced(module_.unit()));
    for (const Op definition : std::vector(module_.definitions().begin(), module_.definitions().end())) {
      if (definition.is(Kind::default_argument) || definition.is(Kind::default_initializer))
        editor_.erase(definition);
    }
    for (const Op op : module_.root().subtree()) {
      for (const Value value : op.registers()) editor_.set_attributes(value, reduced(value.attributes()));
    }
    for (const Value global : module_.globals()) reduce_symbol(global);
    for (const Type type : module_.types()) reduce(type);
    editor_.resolve_types();
    if (module_.is_cxx()) {
      add_cxx_names(editor_, select_all(module_));
      hide_all_but(select_from_roots(module_));
    }
    editor_.set_version(1);
  }

 private:
  /// `diff` takes what has no location for the compiler's own, and does not list it.
  void hide_all_but(const Selection& reached) {
    std::vector<bool> is_reached(module_.id_limit());
    for (const Value global : reached.globals) is_reached[global.id().index] = true;
    for (const Value global : module_.globals()) {
      if (is_reached[global.id().index]) continue;
      editor_.redeclare(global, {global.register_kind(), editor_.intern(std::string(global.name())),
                                 global.type().id(), global.attributes().id()});
    }
    for (const Type type : module_.types()) {
      if (type.location() && !reached.types[type.id().index])
        editor_.define_type(type.id(), type.kind(),
                            AttributeBuilder(editor_, type.attributes()).remove(Key::loc).finish());
    }
    editor_.resolve_types();
  }

  ListId reduced(Attributes attributes) {
    AttributeBuilder kept(editor_, attributes);
    for (const Attribute attribute : attributes.all()) {
      const Key key = attribute.key();
      if (is_newer(key)) {
        kept.remove(key);
      } else if (info(key).shape == Shape::record && info(key).is_list) {
        kept.remove(key).id(key, reduced_list(attribute));
      }
    }
    return kept.finish();
  }

  ListId reduced_list(Attribute list) {
    AttributeBuilder kept(editor_);
    for (const Attribute item : list.items()) {
      if (list.key() == Key::attributes && is_newer(item.record())) continue;
      AttributeBuilder record(editor_, module_.attributes(reduced(item.record())));
      if (list.key() == Key::template_arguments) record.remove(Key::global).remove(Key::class_);
      if (list.key() == Key::enumerators && !module_.is_cxx()) record.remove(Key::attributes);
      kept.id(list.key(), record.finish_record());
    }
    return kept.finish_list();
  }

  void reduce(Type type) {
    if (!type.attributes().has(Key::loc) && type.name().empty()) return;
    AttributeBuilder kept(editor_, module_.attributes(reduced(type.attributes())));
    // Format 1 calls each enum packed under -fshort-enums. A written `packed` is among the attributes.
    if (type.kind() == TypeKind::enumeral_type) kept.remove(Key::is_packed);
    if (const ListId list = kept.finish(); list != type.attributes().id())
      editor_.define_type(type.id(), type.kind(), list);
  }

  void reduce_symbol(Value global) {
    const Attributes attributes = global.attributes();
    AttributeBuilder kept(editor_, attributes);
    const std::string_view symbol = attributes.text(Key::symbol);
    // What `#pragma redefine_extname` gave shows in format 1 only as the symbol.
    const bool is_unmangled =
        attributes.text(Key::linkage) == "external" && (!module_.is_cxx() || attributes.has(Key::language));
    if (is_unmangled && !symbol.empty() && symbol != global.name()) kept.text(Key::asm_name, symbol);
    if (!global.location()) kept.remove(Key::alias);
    if (attributes.text(Key::special) == "dispatcher") kept.remove(Key::special).remove(Key::origin);
    editor_.set_attributes(global, kept.finish());
  }

  Module& module_;
  Editor editor_;
};

}  // namespace

void reduce_to_format_1(Module& module) { Reducer(module).run(); }

}  // namespace optree
