#include "reader/sections.h"

#include <fmt/core.h>

#include <charconv>
#include <span>

#include "model/text.h"

namespace optree {
namespace {

using Slot = SectionReader::Slot;

struct Field {
  std::string_view name;
  Slot slot;
};

constexpr Field file_fields[] = {{"unit", Slot::unit},       {"definitions", Slot::definitions},
                                 {"globals", Slot::globals}, {"types", Slot::types},
                                 {"files", Slot::files},     {"macros", Slot::macros}};
constexpr Field row_fields[] = {{"id", Slot::id},
                                {"parent", Slot::parent},
                                {"op", Slot::op},
                                {"type", Slot::type_index},
                                {"operands", Slot::operands},
                                {"loc", Slot::loc},
                                {"attrs", Slot::attrs},
                                {"range", Slot::range},
                                {"near", Slot::near},
                                {"macro", Slot::macro_index},
                                {"place", Slot::place},
                                {"register", Slot::register_kind},
                                {"name", Slot::name}};
constexpr Field type_fields[] = {{"kind", Slot::type_kind}};
constexpr Field source_file_fields[] = {{"path", Slot::name}, {"system", Slot::system}};
constexpr Field macro_fields[] = {{"name", Slot::name}, {"loc", Slot::loc}, {"parent", Slot::parent}};
constexpr Field hex_fields[] = {{"hex", Slot::hex}};

// Attributes hold records of records at most; the sections and a row come before them.
constexpr std::size_t deepest_frame = 12;

std::span<const Field> fields_of(Slot object) {
  switch (object) {
    case Slot::file: return file_fields;
    case Slot::row:
    case Slot::global: return row_fields;
    case Slot::type: return type_fields;
    case Slot::source_file: return source_file_fields;
    case Slot::macro: return macro_fields;
    default: return hex_fields;
  }
}

/// For words of a few letters, a call of memcmp costs more than the comparison.
bool is_same_word(std::string_view one, std::string_view other) {
  return one.size() == other.size() &&
         std::mismatch(one.begin(), one.end(), other.begin()).first == one.end();
}

template <typename Enum>
Enum known(std::optional<Enum> kind, std::string_view what, std::string_view name) {
  if (!kind) throw FormatError{fmt::format("unknown {} {}", what, in_quotes(name))};
  return *kind;
}

std::string from_hex(std::string_view digits) {
  std::string bytes;
  for (std::size_t at = 0; at < digits.size(); at += 2) {
    unsigned char byte = 0;
    const std::string_view pair = digits.substr(at, 2);
    if (std::from_chars(pair.begin(), pair.end(), byte, 16).ptr - pair.begin() != 2) {
      throw FormatError{"\"hex\" must be pairs of hexadecimal digits"};
    }
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

}  // namespace

void SectionReader::reject(std::string_view found) const {
  if (frames_.empty()) throw FormatError{fmt::format("not an optree export: it is {}, not an object", found)};
  throw FormatError{fmt::format("{} does not fit in \"{}\"", found, key_name_)};
}

void SectionReader::require_sections() const {
  for (const Field& field : file_fields) {
    if (field.slot != Slot::macros && (sections_seen_ & (1U << static_cast<unsigned>(field.slot))) == 0) {
      throw FormatError{fmt::format("the export has no \"{}\"", field.name)};
    }
  }
}

bool SectionReader::key(std::string_view name) {
  const Frame& frame = frames_.back();
  if (frame.slot == Slot::globals) {
    global_ = assembler_.global_at(name, source_.line());
    slot_ = Slot::global;
    key_name_ = "globals";
    return true;
  }
  const bool is_record =
      (frame.slot == Slot::attribute || frame.slot == Slot::item) && info(frame.key).shape == Shape::record;
  if (is_record || frame.slot == Slot::attrs || frame.slot == Slot::unit) return attribute_key(name);
  for (const Field& field : fields_of(frame.slot)) {
    if (!is_same_word(field.name, name)) continue;
    slot_ = field.slot;
    key_name_ = field.name;
    if (frame.slot == Slot::file) {
      const unsigned bit = 1U << static_cast<unsigned>(slot_);
      if ((sections_seen_ & bit) != 0) throw FormatError{fmt::format("\"{}\" comes twice", name)};
      sections_seen_ |= bit;
    }
    return true;
  }
  return frame.slot == Slot::type && attribute_key(name);
}

bool SectionReader::attribute_key(std::string_view name) {
  const std::optional<Key> found = key_named(name);
  if (!found) return false;
  key_ = *found;
  key_name_ = name_of(key_);
  slot_ = Slot::attribute;
  return true;
}

bool SectionReader::wants_item(Shape shape) const {
  return (slot_ == Slot::item || (slot_ == Slot::attribute && !info(key_).is_list)) &&
         info(key_).shape == shape;
}

std::uint32_t SectionReader::index(std::int64_t value) const {
  if (value < 0 || value >= UINT32_MAX)
    throw FormatError{fmt::format("{} is out of range in \"{}\"", value, key_name_)};
  return value;
}

void SectionReader::number(std::int64_t value) {
  switch (slot_) {
    case Slot::id: row_.id = index(value); return;
    case Slot::parent: row_.parent = index(value); return;
    case Slot::type_index: row_.type = assembler_.type_at(index(value), row_.line); return;
    case Slot::macro_index: row_.location.macro = assembler_.macro_at(index(value), row_.line); return;
    case Slot::operand: operands_.push_back({index(value), {}}); return;
    case Slot::coordinate:
      if (coordinate_count_ == coordinates_.size()) reject("a further number");
      coordinates_[coordinate_count_++] = index(value);
      return;
    default:
      if (wants_item(Shape::number)) return add_item(value);
      if (wants_item(Shape::type)) return add_item(assembler_.type_at(index(value), source_.line()).index);
      reject("a number");
  }
}

void SectionReader::string(std::string_view value) {
  switch (slot_) {
    case Slot::op: row_.op = known(kind_named(value), "operation", value); return;
    case Slot::register_kind:
      row_.register_kind = known(register_kind_named(value), "register", value);
      return;
    case Slot::type_kind: row_.type_kind = known(type_kind_named(value), "kind of type", value); return;
    case Slot::operand: operands_.push_back({0, assembler_.global_at(value, row_.line)}); return;
    case Slot::hex: hex_bytes_ = from_hex(value); return;
    default:
      if (wants_item(Shape::global)) return add_item(assembler_.global_at(value, source_.line()).id().index);
      if (slot_ == Slot::name || wants_item(Shape::text) ||
          (wants_item(Shape::integer) && is_decimal_integer(value))) {
        return text(value);
      }
      reject("the string " + in_quotes(value.substr(0, 40)));
  }
}

void SectionReader::text(std::string_view value) {
  const TextId id = assembler_.editor().intern(value);
  if (slot_ == Slot::name) {
    row_.name = id;
  } else {
    add_item(id.index);
  }
}

void SectionReader::boolean(bool value) {
  switch (slot_) {
    case Slot::place: row_.is_place = value; return;
    case Slot::near: row_.is_near = value; return;
    case Slot::system: row_.is_system = value; return;
    default:
      if (!wants_item(Shape::flag)) reject(value ? "true" : "false");
      add_item(value ? 1 : 0);
  }
}

void SectionReader::open(Slot next) {
  if (frames_.size() == deepest_frame) throw FormatError{"attributes nest too deeply"};
  frames_.push_back({slot_, key_});
  slot_ = next;
}

SectionReader::Frame SectionReader::close() {
  const Frame frame = frames_.back();
  frames_.pop_back();
  slot_ = frame.slot;
  key_ = frame.key;
  return frame;
}

void SectionReader::begin_object() {
  switch (slot_) {
    case Slot::type: builders_.emplace_back(assembler_.editor()); [[fallthrough]];
    case Slot::row:
    case Slot::global:
    case Slot::source_file:
    case Slot::macro:
      row_ = {.line = source_.line()};
      operands_.clear();
      break;
    case Slot::unit:
    case Slot::attrs: builders_.emplace_back(assembler_.editor()); break;
    case Slot::file:
    case Slot::globals: break;
    default:
      if (wants_item(Shape::record)) {
        builders_.emplace_back(assembler_.editor());
      } else if (slot_ == Slot::name || wants_item(Shape::text)) {
        hex_bytes_.reset();
      } else {
        reject("an object");
      }
  }
  open(slot_);
}

void SectionReader::end_object() {
  const auto finished = [&](bool even_if_empty) {
    const ListId list = even_if_empty ? builders_.back().finish_record() : builders_.back().finish();
    builders_.pop_back();
    return list;
  };
  switch (close().slot) {
    case Slot::row: return assembler_.add_definition_row(row_, operands_);
    case Slot::global: return assembler_.add_global(global_, row_);
    case Slot::source_file: return assembler_.add_file(row_);
    case Slot::macro: return assembler_.add_macro(row_);
    case Slot::type: row_.attributes = finished(false); return assembler_.add_type(row_);
    case Slot::unit: return assembler_.editor().set_unit(finished(false));
    case Slot::attrs: row_.attributes = finished(false); return;
    case Slot::file:
    case Slot::globals: return;
    default:
      if (wants_item(Shape::record)) return add_item(finished(true).index);
      if (!hex_bytes_) throw FormatError{"text must be a string, or an object with \"hex\""};
      text(*hex_bytes_);
  }
}

void SectionReader::begin_array() {
  switch (slot_) {
    case Slot::definitions: return open(Slot::definition);
    case Slot::definition: return open(Slot::row);
    case Slot::types: return open(Slot::type);
    case Slot::files: return open(Slot::source_file);
    case Slot::macros: return open(Slot::macro);
    case Slot::operands: operands_.clear(); return open(Slot::operand);
    default:
      if (slot_ == Slot::loc || slot_ == Slot::range || wants_item(Shape::location)) {
        coordinate_count_ = 0;
        return open(Slot::coordinate);
      }
      if (slot_ != Slot::attribute || !info(key_).is_list) reject("an array");
      builders_.emplace_back(assembler_.editor());
      open(Slot::item);
  }
}

void SectionReader::end_array() {
  const Slot inside = slot_;
  const Slot slot = close().slot;
  if (inside == Slot::coordinate) return end_coordinates(slot);
  if (slot == Slot::definition) return assembler_.end_definition();
  if (inside != Slot::item) return;
  const ListId list = builders_.back().finish_list();
  builders_.pop_back();
  builders_.back().id(key_, list);
}

void SectionReader::end_coordinates(Slot slot) {
  const auto [first, second, third, fourth] = coordinates_;
  if (slot == Slot::range) {
    if (coordinate_count_ != 4) throw FormatError{"\"range\" must be a line and column for each end"};
    row_.location.start = {first, second};
    row_.location.finish = {third, fourth};
    return;
  }
  if (coordinate_count_ != 3) throw FormatError{"\"loc\" must be a file, a line and a column"};
  Location own;
  Location& location = slot == Slot::loc ? row_.location : own;
  location.file = assembler_.file_at(first, row_.line);
  location.caret = {second, third};
  if (slot != Slot::loc) add_item(assembler_.editor().add_location(own).index);
}

}  // namespace optree
