// Qualified names and signatures. They are spelled from the model, not by GCC's printer, which is slow,
// may instantiate templates, and writes a name as the unit first saw it.
#include "cxx.h"

namespace optree::plugin {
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

class Namer {
 public:
  explicit Namer(Editor& editor) : editor_(editor), type_names_(editor.module().types().size()) {
    spelling_ = {.cxx = true, .keep_typedefs = false, .name_of = [this](Type type) { return name_of(type); }};
  }

  std::string_view name_of(Type type) {
    TextId& known = type_names_[type.id().index];
    if (!known) {
      // A lambda in a function's own signature would otherwise be named after itself.
      known = editor_.intern(own_name(type));
      known = with_enough_stack([&] { return editor_.intern(qualify(type.attributes(), own_name(type))); });
    }
    return editor_.module().text(known);
  }

  void name_type(Type type) {
    const std::string_view name = name_of(type);
    if (name == type.name()) return;
    editor_.define_type(type.id(), type.kind(),
                        AttributeBuilder(editor_, type.attributes())
                            .id(Key::qualified_name, type_names_[type.id().index])
                            .finish());
  }

  void name_global(Value global) {
    const Value named = declaration_of(global);
    const std::string name = own_name(named);
    const std::string qualified = qualify(named.attributes(), name);
    const bool is_function = global.is(RegisterKind::function_decl);
    if (!is_function && qualified == name) return;
    AttributeBuilder attributes(editor_, global.attributes());
    if (qualified != name) attributes.text(Key::qualified_name, qualified);
    if (is_function) attributes.text(Key::signature, signature(named, qualified));
    editor_.redeclare(global, {global.register_kind(), editor_.intern(name), global.type().id(),
                               attributes.finish(), global.location_id()});
  }

 private:
  /// A variant or thunk is named as what it comes from, whatever parameters GCC added to it.
  static Value declaration_of(Value global) {
    while (global.attributes().has(Key::variant) || global.attributes().has(Key::thunk))
      global = global.attributes().global(Key::origin);
    return global;
  }

  static std::string own_name(Type type) {
    if (!type.name().empty()) return std::string(type.name());
    const Point at = type.location().caret;
    return (type.attributes().flag(Key::lambda) ? "(lambda at " : "(unnamed at ") + std::to_string(at.line) +
           ':' + std::to_string(at.column) + ')';
  }

  std::string own_name(Value global) {
    if (global.attributes().text(Key::special) != "conversion") return std::string(global.name());
    return "operator " + spell(global.type().returns(), "", spelling_);
  }

  std::string signature(Value function, const std::string& qualified) {
    return shortened(qualified + spell_parameters(function.type(), spelling_,
                                                  function.attributes().items(Key::parameter_names), false));
  }

  std::string scope_of(Attributes attributes) {
    if (const Type owner = attributes.type(Key::class_)) return std::string(name_of(owner));
    const Value function = attributes.global(Key::function);
    if (!function) return std::string(attributes.text(Key::namespace_));
    const Value named = declaration_of(function);
    return signature(named, qualify(named.attributes(), own_name(named)));
  }

  std::string qualify(Attributes attributes, const std::string& name) {
    // All `extern "C"` declarations of a name are one entity, in whichever namespace.
    std::string text = attributes.has(Key::language) ? std::string() : scope_of(attributes);
    text.append(text.empty() ? "" : "::").append(name);
    const auto arguments = attributes.items(Key::template_arguments);
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      text.append(index > 0             ? ", "
                  : text.ends_with('<') ? " <"
                                        : "<")
          .append(argument(arguments[index].record()));
    }
    return shortened(arguments.empty() ? std::move(text) : std::move(text += '>'));
  }

  std::string argument(Attributes attributes) {
    const Type type = attributes.type(Key::type);
    const std::string value(attributes.text(Key::value));
    std::string text(attributes.text(Key::text));
    if (!type) return text;
    if (value.empty())
      return text == "^^" ? text + spell(type, "", spelling_) : spell(type, "", spelling_) + text;
    if (type.is(TypeKind::boolean_type)) return value == "0" ? "false" : "true";
    const bool is_plain = type.is(TypeKind::integer_type) &&
                          (!attributes.flag(Key::deduced) || type.stripped().name() == "int");
    return is_plain ? value : '(' + spell(type, "", spelling_) + ')' + value;
  }

  Editor& editor_;
  Spelling spelling_;
  std::vector<TextId> type_names_;
};

}  // namespace

void add_qualified_names(Editor& editor, const Selection& selection) {
  editor.resolve_types();
  Namer namer(editor);
  for (const Type type : editor.module().types()) {
    const TypeKind kind = type.kind();
    const bool has_name = kind == TypeKind::record_type || kind == TypeKind::union_type ||
                          kind == TypeKind::enumeral_type || kind == TypeKind::typedef_type;
    if (has_name && selection.types[type.id().index] && !type.attributes().flag(Key::member_pointer))
      namer.name_type(type);
  }
  for (const Value global : selection.globals) namer.name_global(global);
}

}  // namespace optree::plugin
