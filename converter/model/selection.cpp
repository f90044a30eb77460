#include "model/selection.h"

#include <algorithm>

namespace optree {
namespace {

/// Returns whether it was not yet marked.
bool mark(std::vector<bool>& marks, std::uint32_t index) {
  if (index >= marks.size()) [[unlikely]] {
    marks.resize(2 * std::size_t{index} + 64);
  }
  if (marks[index]) return false;
  marks[index] = true;
  return true;
}

}  // namespace

Selection select_all(const Module& module) {
  // An edit adds a global at the end, but a file has them in the order of their keys.
  std::vector<Value> globals(module.globals().begin(), module.globals().end());
  const auto by_key = [](Value a, Value b) { return a.key() < b.key(); };
  if (!std::is_sorted(globals.begin(), globals.end(), by_key))
    std::sort(globals.begin(), globals.end(), by_key);
  return {{module.definitions().begin(), module.definitions().end()},
          std::move(globals),
          std::vector<bool>(module.types().size(), true),
          std::vector<bool>(module.files().size(), true),
          std::vector<bool>(module.macros().size(), true)};
}

void Selector::add(Value global) {
  if (mark(nodes_, global.id().index)) selection_.globals.push_back(global);
}

void Selector::add(TypeId type) {
  if (type && mark(selection_.types, type.index)) types_.push_back(type);
}

void Selector::add(Op op) {
  while (op.parent() != module_.root()) op = op.parent();
  if (mark(nodes_, op.id().index)) unscanned_.push_back(op);
}

void Selector::scan(Op definition) {
  for (const Op op : definition.subtree()) {
    add(op.type().id());
    if (op.attributes()) scan(op.attributes());
    if (op.location_id()) scan(op.location());
    for (const Value operand : op.operands()) {
      if (operand.is_global()) add(operand);
    }
    for (const Value inner_register : op.registers()) scan(inner_register);
  }
}

void Selector::scan(Value inner_register) {
  add(inner_register.type().id());
  scan(inner_register.attributes());
  scan(inner_register.location());
}

void Selector::scan(Attributes attributes) {
  if (!attributes || !mark(lists_, attributes.id().index)) return;
  for (const Attribute attribute : attributes.all()) {
    const KeyInfo& key = info(attribute.key());
    if (!key.is_list) {
      scan(key.shape, attribute);
      continue;
    }
    for (const Attribute item : attribute.items()) scan(key.shape, item);
  }
}

void Selector::scan(Shape shape, Attribute item) {
  if (shape == Shape::type) add(item.as<TypeId>());
  if (shape == Shape::global && item.global()) add(item.global());
  if (shape == Shape::location) scan(item.location());
  if (shape == Shape::record) scan(item.record());
}

void Selector::scan(const Location& location) {
  if (!location) return;
  mark(selection_.files, location.file.index);
  for (MacroId id = location.macro; id && mark(selection_.macros, id.index); id = module_.macro(id).parent) {
    scan(module_.location(module_.macro(id).definition));
  }
}

Selection Selector::finish() {
  for (std::size_t next_global = 0, next_type = 0;;) {
    if (!unscanned_.empty()) {
      const Op definition = unscanned_.back();
      unscanned_.pop_back();
      scan(definition);
    } else if (next_global < selection_.globals.size()) {
      const Value global = selection_.globals[next_global++];
      if (const Op definition = complete_global_(global)) add(definition);
      scan(global);
    } else if (next_type < types_.size()) {
      const TypeId type = types_[next_type++];
      complete_type_(type);
      scan(module_.type(type).attributes());
    } else {
      break;
    }
  }
  nodes_.resize(module_.id_limit());
  for (const Op definition : module_.definitions()) {
    if (nodes_[definition.id().index]) selection_.definitions.push_back(definition);
  }
  selection_.types.resize(module_.types().size());
  selection_.files.resize(module_.files().size());
  selection_.macros.resize(module_.macros().size());
  return std::move(selection_);
}

}  // namespace optree
