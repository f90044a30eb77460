#include "optree/spell.h"

#include <array>

#include "model/declarator.h"
#include "optree/stack.h"

namespace optree {
namespace {

// GCC's word order for the standard types is not the usual one.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> usual_names = {
    {{"short int", "short"},
     {"long int", "long"},
     {"long long int", "long long"},
     {"short unsigned int", "unsigned short"},
     {"long unsigned int", "unsigned long"},
     {"long long unsigned int", "unsigned long long"},
     {"__int128 unsigned", "unsigned __int128"},
     {"__unknown__", "__int128"}}};

class Speller {
 public:
  explicit Speller(const Spelling& spelling) : spelling_(spelling) {}

  void declaration(Type type, std::string_view name, Attribute::Range names = Attribute().items(),
                   bool drop_qualifiers = false) {
    if (out_.size() > limit_) return;
    const Declarator declarator(drop_qualifiers ? type.stripped() : type,
                                {.resolves_typedefs = !spelling_.keep_typedefs},
                                [&](Type each, Qualifiers) { return is_named(each); });
    with_enough_stack([&] {
      base(declarator.base);
      declarator.write(out_, name, [&](std::size_t index) {
        const Declarator::Part& step = declarator.steps[index];
        step.points() ? pointer(step) : suffix(step.type, index == 0 ? names : Attribute().items());
        return out_.size() <= limit_;
      });
    });
  }

  void parameters(Type function, Attribute::Range names, bool show_names = true) {
    const Attributes attributes = function.layout();
    const bool is_method = function.is(TypeKind::method_type);
    std::size_t first = is_method ? 1 : 0;
    while (is_method && first < names.size() &&
           (names[first].text() == "__in_chrg" || names[first].text() == "__vtt_parm"))
      ++first;
    const auto types = function.parameters();
    out_ += '(';
    for (std::size_t index = first; index < types.size() && out_.size() <= limit_; ++index) {
      if (index > first) out_ += ", ";
      declaration(types[index].type(), show_names && index < names.size() ? names[index].text() : "",
                  Attribute().items(), !spelling_.keep_typedefs);
    }
    if (attributes.flag(Key::variadic)) out_ += types.size() > first ? ", ..." : "...";
    if (types.empty() && !spelling_.cxx && !attributes.flag(Key::variadic) &&
        !attributes.flag(Key::unprototyped))
      out_ += "void";
    out_ += ')';
    const Type object = is_method && !types.empty() ? types[0].type().pointee() : Type();
    for (const Key qualifier : {Key::const_, Key::volatile_}) {
      if (object ? object.has_qualifier(qualifier) : spelling_.cxx && attributes.flag(qualifier))
        (out_ += ' ') += optree::name_of(qualifier);
    }
    if (attributes.has(Key::ref_qualifier)) (out_ += ' ') += attributes.text(Key::ref_qualifier);
  }

  std::string take() {
    if (out_.size() > limit_) out_ += "…";
    return std::move(out_);
  }

 private:
  /// Each other type counts as a step, and after too many the rest is left out.
  bool is_named(Type type) {
    if (type.wrapped()) return type.kind() == TypeKind::typedef_type && spelling_.keep_typedefs;
    return ++steps_ > longest_spelling;
  }

  void word(std::string_view text) { append_word(out_, text); }

  void words(Qualifiers qualifiers) {
    append_qualifiers(out_, qualifiers, spelling_.cxx ? "__restrict" : "restrict");
  }

  void pointer(const Declarator::Part& step) {
    const Attributes attributes = step.type.attributes();
    const Type target = attributes.type(step.type.kind() == TypeKind::offset_type ? Key::type : Key::pointee);
    const Type owner = (target.is(TypeKind::method_type) ? target.layout() : attributes).type(Key::class_);
    if (owner) {
      named(owner.stripped());
      out_ += "::*";
    } else {
      word(step.type.kind() == TypeKind::pointer_type ? "*" : attributes.flag(Key::rvalue) ? "&&" : "&");
    }
    words(step.qualifiers);
  }

  void suffix(Type type, Attribute::Range names) {
    if (out_.size() > limit_) return;
    if (type.kind() != TypeKind::array_type) {
      parameters(type, names);
      if (type.attributes().flag(Key::noexcept_)) out_ += " noexcept";
    } else if (type.length()) {
      out_ += '[' + std::to_string(*type.length()) + ']';
    } else {
      out_ += type.attributes().flag(Key::variable) ? "[*]" : "[]";
    }
  }

  void base(const Declarator::Part& part) {
    if (steps_ > longest_spelling) return out_.resize(std::max(out_.size(), limit_ + 1), '.');
    const Type type = part.type;
    words(part.qualifiers);
    switch (type.kind()) {
      case TypeKind::record_type:
      case TypeKind::union_type:
      case TypeKind::enumeral_type:
      case TypeKind::typedef_type: return named(type);
      case TypeKind::complex_type: word("_Complex"); return declaration(type.element(), "");
      case TypeKind::vector_type:
        declaration(type.element(), "");
        return word("__attribute__((vector_size(" + std::to_string(type.size().value_or(0) / 8) + ")))");
      default: word(builtin_name(type));
    }
  }

  static std::string builtin_name(Type type) {
    for (const auto& [given, usual] : usual_names) {
      if (type.name() == given) return std::string(usual);
    }
    if (!type.name().empty()) return std::string(type.name());
    if (type.kind() == TypeKind::void_type) return "void";
    if (type.kind() == TypeKind::nullptr_type) return "decltype(nullptr)";
    if (!type.is_integral()) return std::string(name_of(type.kind()));
    const std::string bits = std::to_string(type.precision());
    // The value of a bit-field has a type that C has no name for.
    if (type.kind() != TypeKind::bitint_type) return (type.is_signed() ? "int:" : "unsigned:") + bits;
    return (type.is_signed() ? "_BitInt(" : "unsigned _BitInt(") + bits + ')';
  }

  void named(Type type) {
    if (spelling_.name_of) {
      const std::string_view given = spelling_.name_of(type);
      // The first may be the whole body of a large struct, which must not crowd out the declarator.
      if (limit_ == longest_spelling) limit_ += given.size();
      return word(given);
    }
    const Attribute qualified = type.attributes()[Key::qualified_name];
    const std::string_view name = qualified ? qualified.text() : type.name();
    if (type.kind() != TypeKind::typedef_type && (!spelling_.cxx || name.empty())) {
      word(type.kind() == TypeKind::enumeral_type ? "enum"
           : type.kind() == TypeKind::union_type  ? "union"
                                                  : "struct");
    }
    word(name.empty() ? "{...}" : name.substr(0, longest_spelling));
  }

  const Spelling& spelling_;
  std::string out_;
  std::size_t steps_ = 0;
  std::size_t limit_ = longest_spelling;
};

}  // namespace

std::string spell(Type type, std::string_view name, const Spelling& spelling) {
  Speller speller(spelling);
  speller.declaration(type, name);
  return speller.take();
}

std::string spell_parameters(Type function, const Spelling& spelling, Attribute::Range names,
                             bool show_names) {
  Speller speller(spelling);
  speller.parameters(function, names, show_names);
  return speller.take();
}

std::string spell_declaration(Value declaration, const Spelling& spelling) {
  const std::string_view name = declaration.qualified_name();
  if (!declaration.type()) return std::string(name);
  const auto names = declaration.attributes().items(Key::parameter_names);
  const std::string_view special = declaration.attributes().text(Key::special);
  if (declaration.type().is_function() &&
      (special == "constructor" || special == "destructor" || special == "conversion")) {
    return std::string(name) + spell_parameters(declaration.type(), spelling, names);
  }
  Speller speller(spelling);
  speller.declaration(declaration.type(), name, names);
  return speller.take();
}

}  // namespace optree
