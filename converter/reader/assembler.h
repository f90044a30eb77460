// Builds a module from the rows of a file, in whatever order its sections come, and checks their ids.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "optree/editor.h"
#include "optree/io.h"

namespace optree {

/// A fault in a file's content. Line 0 stands for where the reader is.
struct FormatError {
  std::string cause;
  std::uint32_t line = 0;
};

/// The fields of a row of any section. Those that a section does not have stay empty.
struct FileRow {
  struct Operand {
    std::uint32_t row;
    Value global;
  };

  std::uint32_t line = 0;
  std::optional<std::uint32_t> id;
  std::optional<std::uint32_t> parent;
  std::optional<Kind> op;
  std::optional<RegisterKind> register_kind;
  std::optional<TypeKind> type_kind;
  TextId name;  ///< Or a file's path.
  TypeId type;
  ListId attributes;
  Location location;
  bool is_place = false;
  bool is_near = false;
  bool is_system = false;
};

class Assembler {
 public:
  Assembler(Module& module, FileLines* lines) : editor_(module, Checks::none), lines_(lines) {}
  Editor& editor() { return editor_; }

  // References, which may come before what they name. finish() checks them.
  TypeId type_at(std::uint32_t index, std::uint32_t line) { return {types_.note(index, line)}; }
  FileId file_at(std::uint32_t index, std::uint32_t line) { return {files_.note(index, line)}; }
  MacroId macro_at(std::uint32_t index, std::uint32_t line) { return {macros_.note(index, line)}; }
  Value global_at(std::string_view key, std::uint32_t line);

  void add_definition_row(const FileRow& row, const std::vector<FileRow::Operand>& operands);
  void end_definition();
  void add_global(Value global, const FileRow& row);
  void add_type(const FileRow& row);
  void add_file(const FileRow& row);
  void add_macro(const FileRow& row);
  void finish();

 private:
  /// The highest index that names an entry of a table, and where.
  struct Highest {
    std::int64_t index = -1;
    std::uint32_t line = 0;

    std::uint32_t note(std::uint32_t seen, std::uint32_t at) {
      if (seen > index) *this = {seen, at};
      return seen;
    }
    void check(std::size_t size, std::string_view what) const;
  };
  struct LateOperand {
    Op user;
    std::size_t index;
    std::uint32_t row;
    std::uint32_t line;
  };
  struct Mention {
    Value global;
    std::uint32_t line;
  };

  Op parent_of(const FileRow& row) const;
  NewRegister declaration(const FileRow& row);
  Value add_operation(Op parent, const FileRow& row, const std::vector<FileRow::Operand>& operands);
  void note_line(Value node, std::uint32_t line);

  Editor editor_;
  FileLines* lines_;
  Highest types_, files_, macros_;
  std::vector<std::uint32_t> type_lines_;
  std::vector<Value>
      rows_;  ///< Of the current definition. An operation stands as its result, even if it has none.
  std::vector<Value> operands_;
  std::vector<LateOperand> late_operands_;
  std::vector<Mention> mentions_;
  std::vector<bool> is_declared_;
};

}  // namespace optree
