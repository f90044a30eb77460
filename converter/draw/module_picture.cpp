// An export: a frame for each body, and an arrow from each use to its value.
#include <unordered_map>
#include <utility>

#include "code/naming.h"
#include "draw/draw.h"
#include "names/functions.h"
#include "print/text_of.h"

namespace optree {
namespace {

class ModulePicture {
 public:
  ModulePicture(const Module& module, const DrawOptions& options) : options_(options), text_(module) {
    // A value comes before its uses, and what comes first is drawn on top.
    picture_.direction = "BT";
  }

  void add_definition(Op definition) {
    next_row_ = 0;
    walk(
        definition, [&](Op op) { return enter(op), true; }, [&](Op op) { leave(op); });
    above_.clear();
  }

  Picture finish() {
    for (std::size_t index = 0; index < types_.size(); ++index) {  // NOLINT(modernize-loop-convert): it grows
      const Type type = types_[index];
      for (const Key key : {Key::type, Key::pointee, Key::element, Key::returns})
        point_at_type(type_boxes_[type.id().index], type.attributes().type(key));
    }
    return std::move(picture_);
  }

 private:
  struct Frame {
    std::size_t group;
    std::size_t head;  ///< The box of the operation whose body it is.
    std::vector<std::size_t> then_ends = {};
  };

  std::size_t add_box(Box box) {
    require_readable(picture_.boxes.size() + 1, options_, narrowing_hint(options_));
    return picture_.add(std::move(box));
  }

  std::size_t group() const { return frames_.empty() ? 0 : frames_.back().group; }

  void point_at_type(std::size_t from, Type type) {
    if (!type || options_.hide_types) return;
    const auto [entry, is_new] = type_boxes_.try_emplace(type.id().index, picture_.boxes.size());
    if (is_new) {
      Box box{"type " + std::to_string(type.id().index),
              {std::string(name_of(type.kind())), text_.type(type)},
              Box::Sort::type};
      if (type.size()) box.lines.push_back("size=" + std::to_string(*type.size()));
      add_box(std::move(box));
      types_.push_back(type);
    }
    picture_.arrows.push_back({from, entry->second, "", Arrow::Sort::type});
  }

  std::size_t add_register(Value value, std::string id, std::size_t in_group) {
    const std::size_t box = add_box(
        {std::move(id), {std::string(name_of(value.register_kind()))}, Box::Sort::declaration, in_group});
    if (const std::string text = text_.declaration(value); !text.empty())
      picture_.boxes[box].lines.push_back(text);
    boxes_[value.id().index] = box;
    point_at_type(box, value.type());
    return box;
  }

  std::size_t box_of(Value value) {
    const auto found = boxes_.find(value.id().index);
    return found != boxes_.end() ? found->second : add_register(value, std::string(value.key()), 0);
  }

  std::vector<std::string> lines_of(Op op) {
    std::vector<std::string> lines = {std::string(name_of(op.kind()))};
    if (!op.is(Kind::bind_expr)) text_.append_details(lines[0], op);
    if (op.result()) lines.push_back((op.result().is_place() ? "place " : "") + text_.type(op.type()));
    return lines;
  }

  void enter(Op op) {
    // The arms of a branch stand side by side, and what follows goes below both.
    if (op.is(Kind::else_)) frames_.back().then_ends = std::exchange(above_, {frames_.back().head});
    if (op.first_child()) {
      picture_.groups.push_back({group()});
      frames_.push_back({picture_.groups.size() - 1, picture_.boxes.size()});
    }
    const std::size_t box =
        add_box({'%' + std::to_string(next_row_++), lines_of(op), Box::Sort::operation, group()});
    boxes_[op.id().index] = box;
    for (const std::size_t earlier : above_)
      picture_.arrows.push_back({box, earlier, "", Arrow::Sort::order});
    for (std::size_t index = 0; const Value operand : op.operands()) {
      const std::size_t target = box_of(operand);
      picture_.arrows.push_back({box, target, op.operands().size() > 1 ? std::to_string(index) : ""});
      ++index;
    }
    point_at_type(box, op.type());
    for (const Value value : op.registers())
      picture_.arrows.push_back(
          {add_register(value, '%' + std::to_string(next_row_++), group()), box, "", Arrow::Sort::order});
    if (op.first_child() || !op.result() || op.result().uses().empty()) above_ = {box};
  }

  void leave(Op op) {
    if (!op.first_child()) return;
    above_.insert(above_.end(), frames_.back().then_ends.begin(), frames_.back().then_ends.end());
    frames_.pop_back();
  }

  const DrawOptions& options_;
  TextOf text_;
  Picture picture_;
  std::vector<Frame> frames_;
  /// Operands of one statement stand side by side, and all below the statement before.
  std::vector<std::size_t> above_;
  std::unordered_map<std::uint32_t, std::size_t> boxes_;
  std::unordered_map<std::uint32_t, std::size_t> type_boxes_;
  std::vector<Type> types_;
  std::size_t next_row_ = 0;
};

}  // namespace

Picture draw_module(const Module& module, const DrawOptions& options) {
  ModulePicture picture(module, options);
  if (options.function.empty()) {
    for (const Op definition : module.definitions()) {
      if (!repeats_origin(definition) && (options.all || !module.in_system_header(definition.location())))
        picture.add_definition(definition);
    }
  }
  for (Op function :
       options.function.empty() ? std::vector<Op>() : functions_meant(module, {options.function})) {
    while (function.parent() != module.root()) function = function.parent();
    picture.add_definition(function);
  }
  return picture.finish();
}

}  // namespace optree
