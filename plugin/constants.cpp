// Constants and constructors.
#include "converter.h"
#include "numbers.h"

namespace optree::plugin {
namespace {

/// A shorter run stays as operations, which are easier to read.
constexpr std::size_t shortest_packed_run = 4;

std::int64_t index_value(tree index) { return TREE_INT_CST_LOW(index); }

tree next_field(tree member) {
  while (TREE_CODE(member) != FIELD_DECL) member = DECL_CHAIN(member);
  return member;
}

/// How many elements from the start are plain integers of type `element` at the indexes from `first` on.
std::size_t packable_run(std::span<const constructor_elt> elements, std::int64_t first, tree element) {
  std::size_t count = 0;
  for (const constructor_elt& each : elements) {
    tree value = tree_strip_any_location_wrapper(each.value);
    const bool is_next =
        each.index == NULL_TREE || (TREE_CODE(each.index) == INTEGER_CST &&
                                    index_value(each.index) == first + static_cast<std::int64_t>(count));
    if (!is_next || TREE_CODE(value) != INTEGER_CST || TREE_OVERFLOW(value) ||
        TYPE_MAIN_VARIANT(TREE_TYPE(value)) != element)
      break;
    ++count;
  }
  return count;
}

std::string packed_bytes(std::string_view bytes, bool is_unsigned) {
  std::string text;
  for (const char byte : bytes)
    (text +=
     std::to_string(is_unsigned ? static_cast<unsigned char>(byte) : static_cast<signed char>(byte))) += ' ';
  text.pop_back();
  return text;
}

std::string packed_text(std::span<const constructor_elt> elements) {
  std::string text;
  for (const constructor_elt& each : elements)
    (text += decimal(tree_strip_any_location_wrapper(each.value))) += ' ';
  text.pop_back();
  return text;
}

}  // namespace

Value Converter::constant(Kind kind, tree type, ListId list, std::span<const Value> operands) {
  return editor_
      .create(at_,
              {kind, types_.of(type), list, here_.is_own ? here_.id : LocationId(), kind == Kind::string_cst},
              operands)
      .result();
}

Value Converter::integer(tree node, tree enumerator) {
  if (enumerator == NULL_TREE && TREE_CODE(TREE_TYPE(node)) == ENUMERAL_TYPE)
    enumerator = types_.enumerator(node);
  if (enumerator != NULL_TREE || !tree_fits_shwi_p(node) || TREE_OVERFLOW(node)) {
    AttributeBuilder list(editor_);
    if (enumerator != NULL_TREE) list.text(Key::name, text_of(enumerator));
    return constant(Kind::integer_cst, TREE_TYPE(node),
                    list.text(Key::value, decimal(node)).flag(Key::overflow, TREE_OVERFLOW(node)).finish());
  }
  const HOST_WIDE_INT number = tree_to_shwi(node);
  auto& [cached_number, list] = small_integers_[static_cast<std::size_t>(number) % small_integers_.size()];
  if (!list || cached_number != number) {
    cached_number = number;
    list = attributes().text(Key::value, decimal(node)).finish();
  }
  return constant(Kind::integer_cst, TREE_TYPE(node), list);
}

Value Converter::string(tree node) {
  const std::string_view bytes(TREE_STRING_POINTER(node), TREE_STRING_LENGTH(node));
  tree type = TREE_TYPE(node) != NULL_TREE ? TREE_TYPE(node) : char_array_type_node;
  const std::size_t width =
      TREE_CODE(type) == ARRAY_TYPE ? TYPE_PRECISION(TREE_TYPE(type)) / BITS_PER_UNIT : 1;
  if (width <= 1) return constant(Kind::string_cst, type, attributes().text(Key::value, bytes).finish());
  AttributeBuilder units(editor_);
  for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
    std::int64_t unit = 0;
    for (std::size_t byte = 0; byte < width; ++byte)
      unit = unit << 8 | static_cast<unsigned char>(bytes[at + (BYTES_BIG_ENDIAN ? byte : width - 1 - byte)]);
    units.number(Key::units, unit);
  }
  return constant(Kind::string_cst, type, attributes().id(Key::units, units.finish_list()).finish());
}

/// A vector or complex constant.
Value Converter::vector(tree node) {
  std::vector<Value> parts;
  if (TREE_CODE(node) == COMPLEX_CST) {
    parts = {value(TREE_REALPART(node)), value(TREE_IMAGPART(node))};
  } else if (unsigned HOST_WIDE_INT count = 0; VECTOR_CST_NELTS(node).is_constant(&count)) {
    for (unsigned index = 0; index < count; ++index) parts.push_back(value(VECTOR_CST_ELT(node, index)));
  } else {
    return opaque(node);
  }
  return constant(kind_of(node), TREE_TYPE(node), {}, parts);
}

// {[2] = 9, 9, 4, 9, [11] = x}   becomes   constructor(x), elements [{index 2, packed "9 9 4 9"}, {index 11}]
Value Converter::constructor(tree node) {
  tree type = TREE_TYPE(node);
  const bool is_record = RECORD_OR_UNION_TYPE_P(type);
  tree packable = !is_record && TREE_TYPE(type) != NULL_TREE && TREE_CODE(TREE_TYPE(type)) == INTEGER_TYPE
                      ? TYPE_MAIN_VARIANT(TREE_TYPE(type))
                      : NULL_TREE;
  AttributeBuilder elements(editor_);
  AttributeBuilder entry(editor_);
  std::vector<Value> values;
  std::int64_t next = 0;
  tree field = NULL_TREE;
  const std::optional<std::size_t> outer_owner = current_->placeholder_owner;
  if (unit_.is_cxx && CONSTRUCTOR_PLACEHOLDER_BOUNDARY(node) && !current_->objects.empty())
    current_->placeholder_owner = current_->objects.size() - 1;
  for (std::span<const constructor_elt> rest = elements_of(node); !rest.empty(); rest = rest.subspan(1)) {
    auto [index, initializer] = rest.front();
    if (is_record) {
      // The compiler's own tables leave the fields unnamed.
      if (index == NULL_TREE) index = next_field(field == NULL_TREE ? TYPE_FIELDS(type) : DECL_CHAIN(field));
      elements.id(Key::elements, types_.member(field = index));
    } else {
      const bool is_range = index != NULL_TREE && TREE_CODE(index) == RANGE_EXPR;
      if (index != NULL_TREE) next = index_value(is_range ? TREE_OPERAND(index, 0) : index);
      entry.number(Key::index, next);
      if (const std::string_view bytes = raw_data(initializer); !bytes.empty()) {
        elements.id(
            Key::elements,
            entry.text(Key::packed, packed_bytes(bytes, TYPE_UNSIGNED(TREE_TYPE(type)))).finish_record());
        next += bytes.size();
        continue;
      }
      if (const std::size_t run = packable_run(rest, next, packable); run >= shortest_packed_run) {
        elements.id(Key::elements, entry.text(Key::packed, packed_text(rest.first(run))).finish_record());
        next += run;
        rest = rest.subspan(run - 1);
        continue;
      }
      if (is_range) entry.number(Key::last, next = index_value(TREE_OPERAND(index, 1)));
      elements.id(Key::elements, entry.finish_record());
      // A vector may be built from shorter vectors.
      next += VECTOR_TYPE_P(type) && VECTOR_TYPE_P(TREE_TYPE(initializer))
                  ? constant_lower_bound(TYPE_VECTOR_SUBPARTS(TREE_TYPE(initializer)))
                  : 1;
    }
    const bool is_subobject = unit_.is_cxx && TREE_CODE(initializer) == CONSTRUCTOR && index != NULL_TREE &&
                              !current_->objects.empty();
    if (is_subobject) current_->objects.push_back({TREE_TYPE(initializer), {}, index});
    const Value converted = convert(initializer, Want::initializer);
    values.push_back(
        converted ? converted
                  : emit_unlocated(Kind::void_cst, types_.of(is_record ? TREE_TYPE(index) : TREE_TYPE(type)))
                        .result());
    if (is_subobject) current_->objects.pop_back();
  }
  current_->placeholder_owner = outer_owner;
  entry.id(Key::elements, elements.finish_list())
      .flag(Key::clobber, TREE_CLOBBER_P(node))
      .flag(Key::no_clearing, CONSTRUCTOR_NO_CLEARING(node));
  if (TREE_CLOBBER_P(node) && !lifetime_of(node).empty()) entry.text(Key::lifetime, lifetime_of(node));
  return constant(Kind::constructor, type, entry.finish(), values);
}

}  // namespace optree::plugin
