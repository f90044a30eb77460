// Turns the events of a JSON parser into the rows of an export. Keys may come in any order.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "reader/assembler.h"
#include "reader/source.h"

namespace optree {

/// Each event throws FormatError if it does not fit. The value of an unknown key must not be passed on.
class SectionReader {
 public:
  SectionReader(Assembler& assembler, JsonSource& source) : assembler_(assembler), source_(source) {}

  /// Returns whether the key is known.
  bool key(std::string_view name);
  void number(std::int64_t value);
  void string(std::string_view value);
  void boolean(bool value);
  void begin_object();
  void end_object();
  void begin_array();
  void end_array();
  [[noreturn]] void reject(std::string_view found) const;
  /// Throws unless every section that a file must have was seen.
  void require_sections() const;

  /// What the next value is for.
  // clang-format off
  enum class Slot : std::uint8_t {
    file, unit, definitions, globals, types, files, macros,                // sections
    definition, row, global, type, source_file, macro,                     // their entries
    id, parent, op, register_kind, type_kind, name, type_index, place,     // fields of rows
    near, system, macro_index, operands, operand, loc, range, attrs,       //
    coordinate, attribute, item, hex,                                      // inside those
  };
  // clang-format on

 private:
  /// An object or array that is open, and what it is the value of.
  struct Frame {
    Slot slot;
    Key key;
  };

  bool attribute_key(std::string_view name);
  bool wants_item(Shape shape) const;
  void add_item(std::int64_t bits) { builders_.back().number(key_, bits); }
  void text(std::string_view value);
  void open(Slot next);
  Frame close();
  void end_coordinates(Slot slot);
  std::uint32_t index(std::int64_t value) const;

  Assembler& assembler_;
  JsonSource& source_;
  Slot slot_ = Slot::file;
  Key key_ = Key::name;
  std::string_view key_name_ = "the file";
  std::vector<Frame> frames_;
  std::deque<AttributeBuilder> builders_;
  FileRow row_;
  std::vector<FileRow::Operand> operands_;
  Value global_;
  std::array<std::uint32_t, 4> coordinates_{};
  std::size_t coordinate_count_ = 0;
  std::optional<std::string> hex_bytes_;
  unsigned sections_seen_ = 0;
};

}  // namespace optree
