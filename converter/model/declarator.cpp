#include "model/declarator.h"

#include <array>

namespace optree {
namespace {

constexpr std::array<std::pair<Key, std::string_view>, 4> qualifier_words = {{{Key::const_, "const"},
                                                                              {Key::volatile_, "volatile"},
                                                                              {Key::restrict_, "restrict"},
                                                                              {Key::atomic, "_Atomic"}}};

/// Those that the type adds to the one that it wraps.
Qualifiers added_by(Type type) {
  Qualifiers qualifiers = 0;
  for (std::size_t bit = 0; type.kind() == TypeKind::qualified_type && bit < qualifier_words.size(); ++bit)
    qualifiers |= type.attributes().flag(qualifier_words[bit].first) ? 1U << bit : 0;
  return qualifiers;
}

/// What a pointer points to, an array holds or a function returns; null for any other type.
Type derived_from(Type type) {
  const Attributes attributes = type.attributes();
  if (type.kind() == TypeKind::array_type) return attributes.type(Key::element);
  if (type.kind() == TypeKind::offset_type) return attributes.type(Key::type);
  return attributes.type(attributes.has(Key::returns) ? Key::returns : Key::pointee);
}

}  // namespace

Qualifiers qualifiers_of(Type type) {
  Qualifiers qualifiers = 0;
  for (std::size_t bit = 0; bit < qualifier_words.size(); ++bit)
    qualifiers |= type.has_qualifier(qualifier_words[bit].first) ? 1U << bit : 0;
  return qualifiers;
}

void append_word(std::string& text, std::string_view word) {
  if (word.empty()) return;
  if (!text.empty() && std::string_view(" *&<(").find(text.back()) == std::string_view::npos) text += ' ';
  text += word;
}

void append_qualifiers(std::string& text, Qualifiers qualifiers, std::string_view restrict_word) {
  for (std::size_t bit = 0; qualifiers >> bit != 0; ++bit) {
    const auto& [key, word] = qualifier_words[bit];
    if ((qualifiers >> bit & 1) != 0) append_word(text, key == Key::restrict_ ? restrict_word : word);
  }
}

bool Declarator::Part::points() const {
  return type.kind() == TypeKind::offset_type || type.attributes().has(Key::pointee);
}

Declarator::Declarator(Type type, Changes changes, const std::function<bool(Type, Qualifiers)>& is_named) {
  Qualifiers qualifiers = changes.added;
  Qualifiers dropped = changes.dropped;
  while (!is_named(type, dropped)) {
    if (type.wrapped()) {
      qualifiers |= added_by(type);
      type = type.wrapped();
      if (changes.resolves_typedefs) type = type.significant();
      continue;
    }
    // GCC represents a pointer to a method as a record, whose first field has the type that was written.
    if (type.attributes().flag(Key::member_pointer) && !type.fields().empty())
      type = type.fields()[0].record().type(Key::type);
    const Type next = derived_from(type);
    if (!next) break;
    steps.push_back({type, qualifiers & ~dropped});
    // The qualifiers of an array are those of its elements.
    if (type.kind() != TypeKind::array_type) {
      qualifiers = 0;
      dropped = steps.back().points() ? 0 : changes.dropped_from_results;
    }
    type = next;
  }
  base = {type, qualifiers & ~dropped};
}

void Declarator::write(std::string& text, std::string_view name,
                       const std::function<bool(std::size_t)>& write_step) const {
  // An array or a function binds more tightly than a pointer to it.
  const auto binds_tighter = [&](std::size_t index) {
    return index < steps.size() && !steps[index].points();
  };
  for (std::size_t index = steps.size(); index-- > 0;) {
    if (!steps[index].points()) continue;
    if (binds_tighter(index + 1)) append_word(text, "(");
    write_step(index);
  }
  const bool needs_parentheses = name.starts_with('*') && binds_tighter(0);
  if (needs_parentheses) append_word(text, "(");
  append_word(text, name);
  if (needs_parentheses) text += ')';
  for (std::size_t index = 0; index < steps.size(); ++index) {
    if (!steps[index].points()) {
      if (!write_step(index)) return;
    } else if (binds_tighter(index + 1)) {
      text += ')';
    }
  }
}

}  // namespace optree
