// A declarator wraps its name, so each type writes one part before the name and one after it.
#include "optree/spell.h"

#include <array>

#include "optree/stack.h"

namespace optree {
namespace {

constexpr std::array<std::pair<Key, std::string_view>, 4> qualifier_words = {{{Key::const_, "const"},
                                                                              {Key::volatile_, "volatile"},
                                                                              {Key::restrict_, "restrict"},
                                                                              {Key::atomic, "_Atomic"}}};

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

using Qualifiers = unsigned;

class Speller {
 public:
  explicit Speller(const Spelling& spelling) : spelling_(spelling) {}

  void declaration(Type type, std::string_view name, Attribute::Range names = Attribute().items(),
                   bool drop_qualifiers = false) {
    if (out_.size() > limit_) return;
    with_enough_stack([&] {
      before(drop_qualifiers ? type.stripped() : type, 0);
      word(name);
      after(type, names);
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
    if (object && object.has_qualifier(Key::const_)) out_ += " const";
    if (object && object.has_qualifier(Key::volatile_)) out_ += " volatile";
    if (attributes.has(Key::ref_qualifier)) (out_ += ' ') += attributes.text(Key::ref_qualifier);
  }

  std::string take() {
    if (out_.size() > limit_) out_ += "…";
    return std::move(out_);
  }

 private:
  /// Steps through what is not spelled by itself, and collects its qualifiers.
  Type unwrap(Type type, Qualifiers& qualifiers) const {
    while (type.kind() == TypeKind::qualified_type ||
           (type.kind() == TypeKind::typedef_type && !spelling_.keep_typedefs)) {
      for (std::size_t bit = 0; bit < qualifier_words.size(); ++bit) {
        if (type.attributes().flag(qualifier_words[bit].first)) qualifiers |= 1U << bit;
      }
      type = type.wrapped();
    }
    const bool is_method_pointer = type.attributes().flag(Key::member_pointer) && !type.fields().empty();
    return is_method_pointer ? type.fields()[0].record().type(Key::type) : type;
  }

  Type unwrap(Type type) const {
    Qualifiers ignored = 0;
    return unwrap(type, ignored);
  }

  static Type target_of(Type type) {
    return type.kind() == TypeKind::offset_type ? type.attributes().type(Key::type)
                                                : type.attributes().type(Key::pointee);
  }

  bool binds_tighter(Type target) const {
    const TypeKind kind = unwrap(target).kind();
    return kind == TypeKind::array_type || kind == TypeKind::function_type || kind == TypeKind::method_type;
  }

  void word(std::string_view text) {
    if (text.empty()) return;
    const bool after_opening = out_.empty() ||
                               std::string_view(" *&<").find(out_.back()) != std::string_view::npos ||
                               out_.back() == '(';
    if (!after_opening) out_ += ' ';
    out_ += text;
  }

  void words(Qualifiers qualifiers) {
    for (std::size_t bit = 0; qualifiers >> bit != 0; ++bit) {
      const auto& [key, text] = qualifier_words[bit];
      if ((qualifiers >> bit & 1) != 0) word(key == Key::restrict_ && spelling_.cxx ? "__restrict" : text);
    }
  }

  void before(Type type, Qualifiers qualifiers) {
    if (out_.size() > limit_ || ++steps_ > longest_spelling)
      return void(out_.resize(std::max(out_.size(), limit_ + 1), '.'));
    type = unwrap(type, qualifiers);
    const Attributes attributes = type.attributes();
    if (type.kind() == TypeKind::array_type)
      return with_enough_stack([&] { before(type.element(), qualifiers); });
    if (attributes.has(Key::returns)) return with_enough_stack([&] { before(type.returns(), 0); });
    const Type target = target_of(type);
    if (!target) {
      words(qualifiers);
      return base(type);
    }
    with_enough_stack([&] { before(target, 0); });
    if (binds_tighter(target)) word("(");
    const Type owner = (target.is(TypeKind::method_type) ? target.layout() : attributes).type(Key::class_);
    if (owner) {
      named(owner.stripped());
      out_ += "::*";
    } else {
      word(type.kind() == TypeKind::pointer_type ? "*" : attributes.flag(Key::rvalue) ? "&&" : "&");
    }
    words(qualifiers);
  }

  void after(Type type, Attribute::Range names) {
    while (out_.size() <= limit_) {
      type = unwrap(type);
      const Attributes attributes = type.attributes();
      if (type.kind() == TypeKind::array_type) {
        out_ += type.length()                    ? '[' + std::to_string(*type.length()) + ']'
                : attributes.flag(Key::variable) ? "[*]"
                                                 : "[]";
        type = type.element();
      } else if (attributes.has(Key::returns)) {
        parameters(type, names);
        if (attributes.flag(Key::noexcept_)) out_ += " noexcept";
        type = type.returns();
      } else if (const Type target = target_of(type)) {
        if (binds_tighter(target)) out_ += ')';
        type = target;
      } else {
        return;
      }
      names = Attribute().items();
    }
  }

  void base(Type type) {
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
