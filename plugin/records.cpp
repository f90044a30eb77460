// The members of records, unions and enums.
#include "cxx.h"
#include "gcc_attributes.h"
#include "numbers.h"
#include "unit.h"

namespace optree::plugin {
namespace {

std::optional<std::int64_t> bit_offset(tree field) {
  const auto bytes = small_integer(DECL_FIELD_OFFSET(field));
  const auto bits = small_integer(DECL_FIELD_BIT_OFFSET(field));
  if (!bytes || !bits || *bytes > (INT64_MAX - *bits) / BITS_PER_UNIT) return std::nullopt;
  return *bytes * BITS_PER_UNIT + *bits;
}

std::string_view field_name(tree field) {
  return DECL_NAME(field) == NULL_TREE || IDENTIFIER_ANON_P(DECL_NAME(field)) ? std::string_view()
                                                                              : text_of(DECL_NAME(field));
}

tree declared_type(tree field) {
  return DECL_BIT_FIELD_TYPE(field) != NULL_TREE ? DECL_BIT_FIELD_TYPE(field) : TREE_TYPE(field);
}

tree enumerator_value(tree entry) {
  tree value = TREE_VALUE(entry);
  return tree_strip_any_location_wrapper(TREE_CODE(value) == CONST_DECL ? DECL_INITIAL(value) : value);
}

/// GCC does not keep what `#pragma pack` said, but it shows in fields that are less aligned than their types.
std::optional<std::int64_t> pack_limit(tree record) {
  for (tree field : Chain{TYPE_FIELDS(record)}) {
    if (TREE_CODE(field) != FIELD_DECL || DECL_PACKED(field) || DECL_ARTIFICIAL(field)) continue;
    const bool is_bit_field = DECL_BIT_FIELD_TYPE(field) != NULL_TREE;
    if (is_bit_field && DECL_NAME(field) == NULL_TREE) continue;
    const unsigned granted = is_bit_field ? TYPE_ALIGN(record) : DECL_ALIGN(field);
    if (granted < min_align_of_type(declared_type(field)) * BITS_PER_UNIT) return granted;
  }
  return std::nullopt;
}

}  // namespace

ListId Types::member(tree field) {
  if (const ListId* known = members_.get(field)) return *known;
  // All at once, so that a record of many fields is walked once.
  AttributeBuilder attributes(unit_.editor);
  std::int64_t index = 0;
  unit_.keep(field);
  for (tree each : Chain{TYPE_FIELDS(DECL_CONTEXT(field))}) {
    if (TREE_CODE(each) != FIELD_DECL) continue;
    if (!field_name(each).empty()) attributes.text(Key::field, field_name(each));
    const ListId list = attributes.number(Key::member, index++).finish();
    members_.put(each, list);
  }
  return members_.get_or_insert(field);
}

void Types::add_member_later(Op op, tree field) {
  unit_.keep(field);
  late_members_.emplace_back(op, field);
}

void Types::add_late_members() {
  for (const auto& [op, field] : late_members_) {
    AttributeBuilder attributes(unit_.editor, op.attributes());
    for (const Attribute each : unit_.module.attributes(member(field)).all())
      attributes.number(each.key(), each.bits());
    unit_.editor.set_attributes(op, attributes.finish());
  }
}

// A node proves where it came from only if it is the enumerator's own, and not the one that all equal
// constants share. Older C++ front ends make such nodes.
tree Types::enumerator(tree constant) {
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(constant));
  // An enum with a fixed type is complete before it has its enumerators.
  if (!unit_.is_cxx || !COMPLETE_TYPE_P(type) || TYPE_VALUES(type) == NULL_TREE) return NULL_TREE;
  if (!enumerators_.contains(type)) {
    enumerators_[type] = NULL_TREE;
    unit_.keep(type);
    for (tree entry : Chain{TYPE_VALUES(type)}) {
      tree own = enumerator_value(entry);
      if (TREE_CODE(own) == INTEGER_CST && own != wide_int_to_tree(TREE_TYPE(own), wi::to_wide(own)))
        enumerators_.try_emplace(own, TREE_PURPOSE(entry));
    }
  }
  const auto found = enumerators_.find(constant);
  return found != enumerators_.end() ? found->second : NULL_TREE;
}

void Types::find_c_enumerators(tree type) {
  if (TYPE_VALUES(type) == NULL_TREE || TREE_CODE(TREE_VALUE(TYPE_VALUES(type))) == CONST_DECL ||
      searched_enums_.add(type))
    return;
  unit_.keep(type);
  for (tree entry : Chain{TYPE_VALUES(type)}) {
    tree decl = lookup_name(TREE_PURPOSE(entry));
    if (decl == NULL_TREE || TREE_CODE(decl) != CONST_DECL || !has_attributes(decl)) continue;
    c_enumerators_.put(entry, decl);
    unit_.keep(decl);
  }
}

ListId Types::field(tree decl) {
  AttributeBuilder attributes(unit_.editor);
  if (!field_name(decl).empty()) attributes.text(Key::name, field_name(decl));
  attributes.id(Key::type, of(declared_type(decl)));
  if (const auto offset = bit_offset(decl)) attributes.number(Key::offset, *offset);
  const auto size = small_integer(DECL_SIZE(decl));
  if (size && DECL_BIT_FIELD_TYPE(decl) != NULL_TREE) {
    attributes.number(Key::width, *size);
  } else if (size && size != small_integer(TYPE_SIZE(TREE_TYPE(decl)))) {
    attributes.number(Key::size, *size);
  }
  const bool is_aligned_as_type = DECL_BIT_FIELD_TYPE(decl) != NULL_TREE
                                      ? !DECL_USER_ALIGN(decl)
                                      : DECL_ALIGN(decl) == TYPE_ALIGN(TREE_TYPE(decl));
  if (!is_aligned_as_type)
    attributes.number(Key::align, DECL_ALIGN(decl)).flag(Key::user_aligned, DECL_USER_ALIGN(decl));
  attributes.flag(Key::is_packed, DECL_PACKED(decl)).flag(Key::artificial, DECL_ARTIFICIAL(decl));
  attributes.id(Key::attributes, attributes_of(unit_, decl));
  if (!DECL_ARTIFICIAL(decl)) attributes.id(Key::loc, unit_.locations.point(DECL_SOURCE_LOCATION(decl)));
  if (unit_.is_cxx) add_cxx_field(attributes, decl);
  return attributes.finish_record();
}

void Types::add_record(AttributeBuilder& attributes, tree type) {
  if (!COMPLETE_TYPE_P(type)) return;
  AttributeBuilder fields(unit_.editor);
  for (tree decl : Chain{TYPE_FIELDS(type)}) {
    if (TREE_CODE(decl) == FIELD_DECL) fields.id(Key::fields, field(decl));
  }
  attributes.id(Key::fields, fields.finish_list()).flag(Key::transparent, TYPE_TRANSPARENT_AGGR(type));
  if (const auto limit = pack_limit(type)) attributes.number(Key::pack, *limit);
  if (unit_.is_cxx) add_cxx_class(unit_, attributes, type);
}

void Types::add_enum(AttributeBuilder& attributes, tree type) {
  if (!COMPLETE_TYPE_P(type)) return;
  add_integer(attributes, type);
  if (TREE_TYPE(type) != NULL_TREE) attributes.id(Key::type, of(TREE_TYPE(type)));
  attributes.flag(Key::scoped, unit_.is_cxx && ENUM_IS_SCOPED(type));
  AttributeBuilder enumerators(unit_.editor);
  for (tree entry : Chain{TYPE_VALUES(type)}) {
    AttributeBuilder enumerator(unit_.editor);
    tree value = TREE_VALUE(entry);
    if (TREE_CODE(value) == CONST_DECL) {
      enumerator.id(Key::loc, unit_.locations.point(DECL_SOURCE_LOCATION(value)));
      enumerator.id(Key::attributes, attributes_of(unit_, value));
    } else if (const tree* decl = c_enumerators_.get(entry)) {
      enumerator.id(Key::attributes, attributes_of(unit_, *decl));
    }
    enumerator.text(Key::name, text_of(TREE_PURPOSE(entry)))
        .text(Key::value, decimal(enumerator_value(entry)));
    enumerators.id(Key::enumerators, enumerator.finish_record());
  }
  attributes.id(Key::enumerators, enumerators.finish_list());
}

}  // namespace optree::plugin
