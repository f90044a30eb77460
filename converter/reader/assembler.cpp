#include "reader/assembler.h"

#include <fmt/core.h>

#include "model/text.h"
#include "reader/type_cycles.h"

namespace optree {

void Assembler::Highest::check(std::size_t size, std::string_view what) const {
  if (index < static_cast<std::int64_t>(size)) return;
  throw FormatError{fmt::format("{0} {1} is out of range: the file has {2} {0}s", what, index, size), line};
}

Value Assembler::global_at(std::string_view key, std::uint32_t line) {
  if (const Value known = editor_.module().global(key)) return known;
  if (!key.starts_with('@'))
    throw FormatError{fmt::format("{} is not a global's key, which begins with @", in_quotes(key))};
  const Value global = editor_.add_register(editor_.module().root(), {RegisterKind::var_decl});
  editor_.set_key(global, key);
  mentions_.push_back({global, line});
  return global;
}

void Assembler::note_line(Value node, std::uint32_t line) {
  if (lines_ == nullptr) return;
  if (node.id().index >= lines_->nodes.size()) lines_->nodes.resize(node.id().index + 1024);
  lines_->nodes[node.id().index] = line;
}

NewRegister Assembler::declaration(const FileRow& row) {
  return {*row.register_kind, row.name, row.type, row.attributes, editor_.add_location(row.location)};
}

Op Assembler::parent_of(const FileRow& row) const {
  if (rows_.empty()) {
    if (row.parent || !row.op)
      throw FormatError{"a definition must begin with an operation that has no \"parent\"", row.line};
    return editor_.module().root();
  }
  if (!row.parent) throw FormatError{"the row has no \"parent\"", row.line};
  if (*row.parent >= rows_.size() || rows_[*row.parent].is_register()) {
    throw FormatError{fmt::format("parent {} is not an earlier operation of this definition", *row.parent),
                      row.line};
  }
  return rows_[*row.parent].owner();
}

void Assembler::add_definition_row(const FileRow& row, const std::vector<FileRow::Operand>& operands) {
  if (row.id != rows_.size())
    throw FormatError{fmt::format("the row's \"id\" must be its index, {}", rows_.size()), row.line};
  if (row.op.has_value() == row.register_kind.has_value()) {
    throw FormatError{R"(a row must have either "op" or "register")", row.line};
  }
  if (row.register_kind && !operands.empty()) throw FormatError{"a register has no operands", row.line};
  const Op parent = parent_of(row);
  rows_.push_back(row.op ? add_operation(parent, row, operands)
                         : editor_.add_register(parent, declaration(row)));
  note_line(rows_.back(), row.line);
}

Value Assembler::add_operation(Op parent, const FileRow& row, const std::vector<FileRow::Operand>& operands) {
  operands_.clear();
  for (const FileRow::Operand& operand : operands) {
    operands_.push_back(operand.global || operand.row >= rows_.size() ? operand.global : rows_[operand.row]);
  }
  const NewOp made{*row.op,      row.type,   row.attributes, editor_.add_location(row.location),
                   row.is_place, row.is_near};
  const Op op = editor_.create(Position::end_of(parent), made, operands_);
  for (std::size_t index = 0; index < operands.size(); ++index) {
    if (!operands_[index]) late_operands_.push_back({op, index, operands[index].row, row.line});
  }
  return editor_.module().value({op.id().index});
}

// An operand that names a later row breaks the model's rules, not the format's: that is for verify().
void Assembler::end_definition() {
  if (rows_.empty()) throw FormatError{"a definition has no rows"};
  for (const LateOperand& late : late_operands_) {
    if (late.row >= rows_.size()) {
      throw FormatError{
          fmt::format("operand {} is out of range: the definition has {} rows", late.row, rows_.size()),
          late.line};
    }
    editor_.set_operand(late.user, late.index, rows_[late.row]);
  }
  late_operands_.clear();
  rows_.clear();
}

void Assembler::add_global(Value global, const FileRow& row) {
  if (!row.register_kind) throw FormatError{"the global has no \"register\"", row.line};
  is_declared_.resize(editor_.module().id_limit());
  if (is_declared_[global.id().index])
    throw FormatError{fmt::format("{} is declared twice", in_quotes(global.key())), row.line};
  is_declared_[global.id().index] = true;
  editor_.redeclare(global, declaration(row));
  note_line(global, row.line);
}

void Assembler::add_type(const FileRow& row) {
  if (!row.type_kind) throw FormatError{"the type has no \"kind\"", row.line};
  editor_.define_type(editor_.declare_type(*row.type_kind), *row.type_kind, row.attributes);
  type_lines_.push_back(row.line);
}

void Assembler::add_file(const FileRow& row) {
  if (!row.name) throw FormatError{"the file has no \"path\"", row.line};
  editor_.add_file({std::string(editor_.module().text(row.name)), row.is_system});
}

void Assembler::add_macro(const FileRow& row) {
  if (!row.name) throw FormatError{"the macro has no \"name\"", row.line};
  if (row.parent && *row.parent >= editor_.module().macros().size()) {
    throw FormatError{fmt::format("parent {} is not an earlier macro", *row.parent), row.line};
  }
  editor_.add_macro({row.name, editor_.add_location(row.location), {row.parent.value_or(MacroId::none)}});
}

void Assembler::finish() {
  const Module& module = editor_.module();
  types_.check(module.types().size(), "type");
  files_.check(module.files().size(), "file");
  macros_.check(module.macros().size(), "macro");
  is_declared_.resize(module.id_limit());
  for (const Mention& mention : mentions_) {
    if (is_declared_[mention.global.id().index]) continue;
    throw FormatError{fmt::format("{} is not among the globals", in_quotes(mention.global.key())),
                      mention.line};
  }
  if (const Type cyclic = find_cyclic_type(module)) {
    throw FormatError{fmt::format("type {} is made of itself", cyclic.id().index),
                      type_lines_[cyclic.id().index]};
  }
  editor_.resolve_types();
  std::vector<Value> globals(module.globals().begin(), module.globals().end());
  editor_.assign_keys(globals);
  if (lines_ != nullptr) lines_->types = std::move(type_lines_);
}

}  // namespace optree
