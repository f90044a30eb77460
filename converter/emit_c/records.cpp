// The definitions of records and enums. The output asserts their layouts, and bit-fields, about which C can
// assert nothing, are checked here.
#include <algorithm>

#include "emit_c/gcc_attributes.h"
#include "emit_c/literals.h"
#include "emit_c/types.h"
#include "optree/stack.h"

namespace optree::emit {
namespace {

/// What `va_list` is on Arm, and an array of on x86-64 and PowerPC.
bool is_builtin_record(Type type) {
  return type.name() == "__va_list_tag" || (type.name() == "__va_list" && !type.location());
}

std::string keyword(Type type) {
  return type.is(TypeKind::record_type) ? "struct" : type.is(TypeKind::union_type) ? "union" : "enum";
}

std::int64_t rounded_up(std::int64_t offset, std::int64_t unit) {
  return unit > 0 ? (offset + unit - 1) / unit * unit : offset;
}

/// Whether a bit-field at `offset` would span more units of its type's alignment than the type itself does.
bool straddles(Attributes field, std::int64_t offset) {
  const Type type = field.type(Key::type);
  const std::int64_t unit = std::max<std::int64_t>(type.align(), 1);
  return rounded_up(offset % unit + field[Key::width].number(), unit) > type.size();
}

/// Whether GCC would put each bit-field where the export has it. Any `#pragma pack` lets them straddle.
bool places_bit_fields(Type record, bool has_pragma) {
  std::int64_t end = 0;
  for (const Attribute item : record.fields()) {
    const Attributes field = item.record();
    const std::int64_t offset = field[Key::offset].number();
    const std::int64_t width = field[Key::width].number();
    if (width > 0 && record.is(TypeKind::record_type)) {
      if (field.flag(Key::user_aligned)) end = rounded_up(end, field[Key::align].number());
      if (!has_pragma && !field.flag(Key::is_packed) && !record.layout().flag(Key::is_packed) &&
          straddles(field, end))
        end = rounded_up(end, field.type(Key::type).align());
      if (end != offset) return false;
    }
    end = offset + (field.has(Key::width) ? width : field.type(Key::type).size().value_or(0));
  }
  return true;
}

bool has_microsoft_layout(Type record, bool by_default) {
  return record.layout().gcc_attribute("ms_struct") ||
         (by_default && !record.layout().gcc_attribute("gcc_struct"));
}

/// The argument of the `#pragma pack` that gives the record its layout, in bytes; 0 if it needs none.
std::int64_t pack_of(Type record, bool microsoft_by_default) {
  const std::int64_t stated = record.layout()[Key::pack].number() / 8;
  if (has_microsoft_layout(record, microsoft_by_default) || places_bit_fields(record, stated != 0))
    return stated;
  if (stated != 0 || !places_bit_fields(record, true) || record.align() > 128)
    refuse("no declaration gives a record's bit-fields their offsets");
  return record.align() / 8;
}

std::string record_attributes(Type record) {
  const Attributes layout = record.layout();
  std::string list = kept_attributes(layout);
  if (layout.flag(Key::is_packed)) append_item(list, "packed");
  if (layout.flag(Key::user_aligned)) append_item(list, aligned_attribute(record.align()));
  if (layout.flag(Key::transparent)) append_item(list, "transparent_union");
  if (layout.has(Key::byte_order)) append_item(list, storage_order_attribute(layout.text(Key::byte_order)));
  return attribute_clause(list);
}

/// The member that a field's `counted_by` names, unless it lies in another record, as in an anonymous one.
std::optional<std::size_t> counter_of(Type record, Attributes field) {
  const auto arguments = field.gcc_attribute("counted_by").items(Key::arguments);
  for (std::size_t member = 0; !arguments.empty() && member < record.fields().size(); ++member) {
    if (record.fields()[member].record().text(Key::name) == arguments[0].record().text(Key::name))
      return member;
  }
  return std::nullopt;
}

/// Whether C would choose another sign or precision for an enum, were its type not written out.
bool needs_fixed_type(Type type) {
  const auto enumerators = type.layout().items(Key::enumerators);
  const bool has_negative = std::any_of(enumerators.begin(), enumerators.end(), [](Attribute item) {
    return item.record().text(Key::value).starts_with('-');
  });
  return type.layout().has(Key::type) &&
         (enumerators.empty() || has_negative != type.is_signed() || type.precision() != type.size());
}

bool fits_int(std::string_view decimal) {
  return decimal.size() <= 11 && std::abs(std::stoll(std::string(decimal))) <= INT32_MAX;
}

}  // namespace

const std::string& Types::tag(Type type) {
  Entry& known = entry(type);
  if (!known.name.empty()) return known.name;
  if (is_builtin_record(type)) {
    known.is_defined = true;
    known.name = names_.claim("va_list_element");
    // With -mabi=ms, the plain list is the other kind.
    const std::string list =
        type.layout().gcc_attribute("sysv_abi va_list") ? "__builtin_sysv_va_list" : "__builtin_va_list";
    const std::string builtin = type.name() == "__va_list" ? list : "__typeof__(**(" + list + " *)0)";
    definitions_.push_back({Shape::declaration, "typedef " + builtin + ' ' + known.name + ';'});
    return known.name;
  }
  const std::string_view wanted = !type.name().empty()          ? type.name()
                                  : !known.typedef_name.empty() ? known.typedef_name
                                                                : "anonymous";
  known.name = keyword(type) + ' ' + tags_.claim(wanted);
  if (type.is(TypeKind::enumeral_type) && !type.layout().flag(Key::incomplete)) {
    complete(type);
  } else if (!known.is_defined) {
    definitions_.push_back({Shape::declaration, known.name + ';'});
    undefined_.push_back(type);
  }
  return known.name;
}

/// Defines what an object of this type contains.
void Types::complete(Type type) {
  while (type.is(TypeKind::array_type)) type = type.element();
  type = type.stripped();
  const bool is_enum = type.is(TypeKind::enumeral_type);
  if ((!type.is_record() && !is_enum) || is_variable(type) || type.layout().flag(Key::incomplete)) return;
  if (std::exchange(entry(type).is_defined, true) || is_builtin_record(type)) return;
  tag(type);
  with_enough_stack([&] { is_enum ? define_enum(type) : define_record(type); });
}

std::string Types::field_name(Type record, std::size_t member) {
  complete(record);
  std::vector<std::string>& names = entry(record.stripped()).fields;
  if (names.empty()) {
    Names taken;
    for (const Attribute item : record.fields()) {
      const std::string_view name = item.record().text(Key::name);
      names.push_back(name.empty() && item.record().has(Key::width)
                          ? ""
                          : taken.claim(name.empty() ? "anonymous" : name));
    }
  }
  return names.at(member);
}

// A field loses its `const`, since the output may assign a record where the source initialized it.
std::string Types::field(Type record, std::size_t member) {
  const Attributes field = record.fields()[member].record();
  const Type type = field.type(Key::type);
  const std::string name = field_name(record, member);
  complete(type);
  // A typedef that is `const` stays if it also gives the alignment.
  std::string text = is_variable(type) ? with_bounds(type) + ' ' + name
                     : type.align() != type.stripped().align() && type.kind() == TypeKind::typedef_type
                         ? declare(type, name)
                         : declare_writable(type, name);
  if (field.has(Key::width)) text += " : " + std::to_string(field[Key::width].number());
  std::string attributes = kept_attributes(field);
  if (field.flag(Key::is_packed) && !record.layout().flag(Key::is_packed)) append_item(attributes, "packed");
  const bool is_realigned = field.has(Key::align)
                                ? field.flag(Key::user_aligned)
                                : (field.flag(Key::is_packed) || field.gcc_attribute("aligned")) &&
                                      !field.has(Key::width) && type.align() > 8;
  if (is_realigned)
    append_item(attributes, aligned_attribute(field.number(Key::align).value_or(type.align())));
  if (const auto counter = counter_of(record, field))
    append_item(attributes, invoke("counted_by", field_name(record, *counter)).text);
  return text + attribute_clause(attributes) + ';';
}

void Types::define_record(Type type) {
  const std::string& name = tag(type);
  Block lines = {{Shape::open, name + " {"}};
  for (std::size_t member = 0; member < type.fields().size(); ++member)
    lines.push_back({Shape::declaration, field(type, member)});
  lines.push_back({Shape::close, '}' + record_attributes(type) + ';'});
  if (const std::int64_t pack = pack_of(type, microsoft_layout_); pack != 0) {
    lines.push_front({Shape::directive, "#pragma pack(push, " + std::to_string(pack) + ')'});
    lines.push_back({Shape::directive, "#pragma pack(pop)"});
  }
  if (!definitions_.empty() && definitions_.back().text == name + ';') definitions_.pop_back();
  append(definitions_, std::move(lines));
  assert_layout(type);
}

void Types::assert_layout(Type type) {
  const std::string& name = tag(type);
  const auto bytes = [](std::int64_t bits) { return " == " + std::to_string(bits / 8); };
  std::string condition = "sizeof(" + name + ')' + bytes(type.size().value_or(0));
  if (type.is_record()) condition += " && __alignof__(" + name + ')' + bytes(type.align());
  for (std::size_t member = 0; member < type.fields().size(); ++member) {
    const Attributes field = type.fields()[member].record();
    if (field.has(Key::align) && !field.has(Key::width) && field[Key::offset].number() != 0)
      condition += "\n    && __builtin_offsetof(" + name + ", " + field_name(type, member) + ')' +
                   bytes(field[Key::offset].number());
  }
  definitions_.push_back({Shape::declaration, "_Static_assert(" + condition + ", \"layout\");"});
}

void Types::define_enum(Type type) {
  const bool is_fixed = needs_fixed_type(type);
  const std::string head =
      tag(type) + (is_fixed ? " : " + std::string(integer_name(type.layout().type(Key::type))) : "");
  if (is_fixed && type.layout().items(Key::enumerators).empty())
    return definitions_.push_back({Shape::declaration, head + ';'});
  definitions_.push_back({Shape::open, head + " {"});
  for (const Attribute item : type.layout().items(Key::enumerators)) {
    const std::string_view value = item.record().text(Key::value);
    const std::string name = names_.claim(item.record().text(Key::name));
    // With a fixed type, it is not an `int`.
    if (fits_int(value) && !is_fixed) entry(type).enumerators[item.record().text(Key::name)] = name;
    definitions_.push_back(
        {Shape::declaration,
         name + " = " + integer_literal(value, fits_int(value) ? "int" : integer_name(type)).text + ','});
  }
  const std::int64_t size = type.size().value_or(32);
  const std::string mode = size == 8 ? "QI" : size == 16 ? "HI" : size == 64 ? "DI" : "TI";
  std::string attributes = kept_attributes(type.layout());
  if (size != 32 && !is_fixed) append_item(attributes, "mode(" + mode + ')');
  definitions_.push_back({Shape::close, '}' + attribute_clause(attributes) + ';'});
  if (size != 32) assert_layout(type);
}

std::string Types::enumerator(Type type, std::string_view name) {
  complete(type);
  const auto& enumerators = entry(type.stripped()).enumerators;
  const auto found = enumerators.find(name);
  return found != enumerators.end() ? found->second : "";
}

void Types::mark_bounds(Type type) {
  type = type.stripped();
  if (!is_variable(type) || std::exchange(entry(type).needs_bound, true)) return;
  with_enough_stack([&] {
    if (type.element()) mark_bounds(type.element());
    for (const Attribute item : type.fields()) mark_bounds(item.record().type(Key::type));
  });
}

std::string Types::with_bounds(Type type) {
  if (!is_variable(type)) return complete(type), declare_writable(type, "");
  type = type.stripped();
  return with_enough_stack([&] {
    if (type.element()) {
      if (!type.length() && entry(type).name.empty()) refuse("the bound of an array is not known here");
      const std::string length = type.length() ? std::to_string(*type.length()) : entry(type).name + " + 1";
      return "__typeof__(__typeof__(" + with_bounds(type.element()) + ")[" + length + "])";
    }
    if (type.layout().has(Key::pack)) refuse("a record of variable size lies under #pragma pack");
    std::string text = keyword(type) + " {";
    for (std::size_t member = 0; member < type.fields().size(); ++member) text += ' ' + field(type, member);
    return text + " }" + record_attributes(type);
  });
}

}  // namespace optree::emit
