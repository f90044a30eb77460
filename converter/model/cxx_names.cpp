#include "model/cxx_names.h"

#include <unordered_map>

#include "model/digest.h"
#include "optree/spell.h"
#include "optree/stack.h"

namespace optree {
namespace {

/// Nested templates can double a name at each level. A longer one ends in a hash of the whole.
constexpr std::size_t longest_name = 2048;

std::string shortened(std::string name) {
  if (name.size() <= longest_name) return name;
  const std::string hash = digest(name);
  std::size_t cut = longest_name / 2;
  while ((name[cut] & 0xc0) == 0x80) --cut;
  name.resize(cut);
  return name + "…#" + hash;
}

bool is_tagged(Type type) {
  const TypeKind kind = type.kind();
  return (kind == TypeKind::record_type || kind == TypeKind::union_type || kind == TypeKind::enumeral_type) &&
         !type.attributes().flag(Key::member_pointer);
}

/// A variant, thunk or dispatcher is named as what it comes from, whatever parameters GCC added to it.
Value declaration_of(Value global) {
  constexpr int longest_chain = 4;
  for (int link = 0; link < longest_chain; ++link) {
    const Attributes own = global.attributes();
    const bool is_derived =
        own.has(Key::variant) || own.has(Key::thunk) || own.text(Key::special) == "dispatcher";
    if (!is_derived || !own.global(Key::origin)) break;
    global = own.global(Key::origin);
  }
  return global;
}

std::string numbered(std::string_view name, Attributes attributes) {
  const auto ordinal = attributes.number(Key::ordinal);
  return ordinal ? std::string(name) + '#' + std::to_string(*ordinal) : std::string(name);
}

std::string own_name(Type type) {
  const Attributes attributes = type.attributes();
  if (!type.name().empty()) return numbered(type.name(), attributes);
  const std::string start = attributes.flag(Key::lambda) ? "(lambda " : "(unnamed ";
  if (attributes.has(Key::named_after)) return start + std::string(attributes.text(Key::named_after)) + ')';
  if (const auto ordinal = attributes.number(Key::ordinal)) return start + std::to_string(*ordinal) + ')';
  // Format 1 has no ordinals.
  const Point at = type.location().caret;
  return start + "at " + std::to_string(at.line) + ':' + std::to_string(at.column) + ')';
}

/// A hash of what a spelling leaves out; zero for nothing.
using Unspelled = std::uint64_t;

void add(Unspelled& whole, Unspelled part) {
  if (part != 0) whole = whole == 0 ? part : stable_hash(hex_digits(part), whole);
}

Unspelled own_unspelled(Attributes attributes) {
  return attributes.has(Key::distinction) ? stable_hash(attributes.text(Key::distinction)) : 0;
}

class Namer {
 public:
  explicit Namer(Editor& editor)
      : editor_(editor),
        module_(editor.module()),
        types_(module_.types().size()),
        in_structure_(module_.types().size()) {
    spelling_ = {
        .cxx = true, .keep_typedefs = false, .name_of = [this](Type type) { return text(name_of(type)); }};
  }

  void name_all(const Selection& selection) {
    std::vector<Type> types;
    for (const Type type : module_.types()) {
      if (!selection.types[type.id().index] || (!is_tagged(type) && type.kind() != TypeKind::typedef_type))
        continue;
      types.push_back(type);
      if (const Name name = name_of(type); is_tagged(type)) note(name);
    }
    for (const Value global : selection.globals) note(name_of(global));
    for (const Type type : types) write(type);
    for (const Value global : selection.globals) write(global);
  }

 private:
  struct Name {
    TextId qualified = {};
    TextId whole = {};  ///< A function's signature, and otherwise the qualified name.
    Unspelled unspelled = 0;
  };
  struct Namesakes {
    Unspelled first = 0;
    bool differ = false;
  };

  std::string_view text(const Name& name) const { return module_.text(name.whole); }

  void note(const Name& name) {
    Namesakes& known = namesakes_.try_emplace(name.whole.index, Namesakes{name.unspelled}).first->second;
    known.differ |= known.first != name.unspelled;
  }

  /// Sets `key` to the whole name, unless that is no more than `plain`.
  void write(AttributeBuilder& attributes, Key key, const Name& name, std::string_view plain) {
    if (name.unspelled != 0) {
      const std::string distinction = hex_digits(stable_hash(text(name), name.unspelled));
      attributes.text(Key::distinction, distinction);
      if (namesakes_[name.whole.index].differ)
        return void(attributes.text(key, std::string(text(name)) + " #" + distinction));
    }
    if (text(name) != plain) attributes.id(key, name.whole);
  }

  void write(Type type) {
    const Name name = name_of(type);
    if (text(name) == type.name() && name.unspelled == 0) return;
    AttributeBuilder attributes(editor_, type.attributes());
    write(attributes, Key::qualified_name, name, type.name());
    editor_.define_type(type.id(), type.kind(), attributes.finish());
  }

  void write(Value global) {
    const Name name = name_of(global);
    // GCC's dumps know a dispatcher by its own name, which is the default version's symbol.
    const bool is_dispatcher = global.attributes().text(Key::special) == "dispatcher";
    const std::string own = own_name(is_dispatcher ? global : declaration_of(global));
    const bool is_function = global.is(RegisterKind::function_decl);
    if (!is_function && text(name) == own && name.unspelled == 0) return;
    AttributeBuilder attributes(editor_, global.attributes());
    if (is_function && module_.text(name.qualified) != own)
      attributes.id(Key::qualified_name, name.qualified);
    write(attributes, is_function ? Key::signature : Key::qualified_name, name, own);
    editor_.redeclare(global, {global.register_kind(), editor_.intern(own), global.type().id(),
                               attributes.finish(), global.location_id()});
  }

  Name name_of(Type type) {
    Name& known = types_[type.id().index];
    if (known.whole) return known;
    const std::string own = optree::own_name(type);
    // A lambda in a function's own signature would otherwise be named after itself.
    known.whole = editor_.intern(own);
    Name name;
    name.whole =
        with_enough_stack([&] { return editor_.intern(qualify(type.attributes(), own, name.unspelled)); });
    return known = name;
  }

  Name name_of(Value global) {
    global = declaration_of(global);
    const auto [known, is_new] = globals_.try_emplace(global.id().index);
    Name& name = known->second;
    if (!is_new) return name;
    name.whole = editor_.intern(global.name());
    return name = with_enough_stack([&] { return spell_name(global); });
  }

  Name spell_name(Value global) {
    const Attributes attributes = global.attributes();
    Name name;
    const bool is_unnamed = global.name().empty() && attributes.has(Key::distinction);
    std::string text = qualify(attributes, is_unnamed ? "(unnamed)" : numbered(own_name(global), attributes),
                               name.unspelled);
    name.whole = name.qualified = editor_.intern(text);
    if (!global.is(RegisterKind::function_decl)) return name;
    text += spell_parameters(global.type(), spelling_, attributes.items(Key::parameter_names), false);
    // The default version has the symbol that a plain declaration has.
    if (const std::string_view version = attributes.text(Key::version);
        !version.empty() && version != "default")
      text.append(" [").append(version) += ']';
    name.whole = editor_.intern(shortened(std::move(text)));
    if (attributes.has(Key::language)) return name;
    for (const Attribute parameter : global.type().parameters())
      add(name.unspelled, unspelled_in(parameter.type()));
    if (attributes.text(Key::special) == "conversion")
      add(name.unspelled, unspelled_in(global.type().returns()));
    return name;
  }

  std::string own_name(Value global) {
    if (global.attributes().text(Key::special) != "conversion") return std::string(global.name());
    return "operator " + spell(global.type().returns(), "", spelling_);
  }

  /// Follows what spell() follows.
  Unspelled unspelled_in(Type type) {
    if (!type) return 0;
    type = type.stripped();
    if (is_tagged(type)) return name_of(type).unspelled;
    std::optional<Unspelled>& known = in_structure_[type.id().index];
    if (known) return *known;
    known = 0;
    const Attributes attributes = type.attributes();
    Unspelled found = own_unspelled(attributes);
    with_enough_stack([&] {
      for (const Key part : {Key::pointee, Key::element, Key::returns, Key::class_, Key::type})
        add(found, unspelled_in(attributes.type(part)));
      for (const Attribute parameter : attributes.items(Key::parameters))
        add(found, unspelled_in(parameter.type()));
      if (!type.fields().empty()) add(found, unspelled_in(type.fields()[0].record().type(Key::type)));
    });
    return *(known = found);
  }

  template <typename Entity>
  std::string mention(Entity entity, Unspelled& unspelled) {
    const Name name = name_of(entity);
    add(unspelled, name.unspelled);
    return std::string(text(name));
  }

  std::string scope_of(Attributes attributes, Unspelled& unspelled) {
    const Attributes initialized = attributes[Key::initializes].record();
    if (const Value global = initialized.global(Key::global)) {
      const auto index = initialized.number(Key::index);
      return mention(global, unspelled) + (index ? "::(parameter " + std::to_string(*index) + ')' : "");
    }
    const Value function = attributes.global(Key::function);
    const std::string_view field = initialized.text(Key::field);
    // In a template, GCC puts a field's lambda in whichever constructor the unit instantiates first.
    const Attributes member = function && !field.empty() ? function.attributes() : attributes;
    if (const Type owner = member.type(Key::class_))
      return mention(owner, unspelled).append(field.empty() ? "" : "::").append(field);
    return function ? mention(function, unspelled) : std::string(attributes.text(Key::namespace_));
  }

  std::string qualify(Attributes attributes, const std::string& name, Unspelled& unspelled) {
    // All `extern "C"` declarations of a name are one entity, in whichever namespace.
    if (attributes.has(Key::language)) return name;
    add(unspelled, own_unspelled(attributes));
    std::string text = scope_of(attributes, unspelled);
    text.append(text.empty() ? "" : "::").append(name);
    const auto arguments = attributes.items(Key::template_arguments);
    if (arguments.empty() && !attributes.flag(Key::empty_pack)) return shortened(std::move(text));
    text += text.ends_with('<') ? " <" : "<";
    for (std::size_t index = 0; index < arguments.size(); ++index)
      text.append(index > 0 ? ", " : "").append(argument(arguments[index].record(), unspelled));
    return shortened(std::move(text += '>'));
  }

  std::string argument(Attributes attributes, Unspelled& unspelled) {
    const Type type = attributes.type(Key::type);
    const std::string value(attributes.text(Key::value));
    std::string text(attributes.text(Key::text));
    const std::string sign = text.starts_with('&') ? "&" : "";
    if (const Value global = attributes.global(Key::global))
      return sign + mention(global, unspelled).append(attributes.text(Key::subobject));
    if (const Type owner = attributes.type(Key::class_))
      return sign + mention(owner, unspelled).append("::").append(attributes.text(Key::name));
    if (!type) return text;
    add(unspelled, unspelled_in(type));
    if (value.empty())
      return text == "^^" ? text + spell(type, "", spelling_) : spell(type, "", spelling_) + text;
    if (type.is(TypeKind::boolean_type)) return value == "0" ? "false" : "true";
    const bool is_plain = type.is(TypeKind::integer_type) &&
                          (!attributes.flag(Key::deduced) || type.stripped().name() == "int");
    return is_plain ? value : '(' + spell(type, "", spelling_) + ')' + value;
  }

  Editor& editor_;
  const Module& module_;
  Spelling spelling_;
  std::vector<Name> types_;
  std::vector<std::optional<Unspelled>> in_structure_;
  std::unordered_map<std::uint32_t, Name> globals_;
  std::unordered_map<std::uint32_t, Namesakes> namesakes_;  ///< By the text of the whole name.
};

}  // namespace

void add_cxx_names(Editor& editor, const Selection& selection) {
  editor.resolve_types();
  Namer(editor).name_all(selection);
}

}  // namespace optree
