// A raw dump: GCC's own graph, with an arrow for each field that refers to a node.
#include "code/cxx_tokens.h"
#include "draw/draw.h"
#include "names/name_search.h"
#include "optree/raw_dump.h"

namespace optree {
namespace {

bool is_type(const RawNode& node) { return node.kind.ends_with("_type") || node.kind == "type_decl"; }

/// Besides types, a declaration's size and a field's position only say what its type's layout is.
bool describes_type(const RawFunction& function, const RawField& field) {
  return is_type(*function.target(field)) || field.name == "size" || field.name == "bpos";
}

/// By index, the nodes that the body reaches without going through a type.
std::vector<bool> code_nodes(const RawFunction& function) {
  std::vector<bool> is_code(function.nodes.size());
  std::vector<const RawNode*> pending = {&function.body()};
  is_code[0] = true;
  while (!pending.empty()) {
    const RawNode& node = *pending.back();
    pending.pop_back();
    for (const RawField& field : node.fields) {
      if (field.node == 0 || is_code[field.node - 1] || describes_type(function, field)) continue;
      is_code[field.node - 1] = true;
      pending.push_back(function.target(field));
    }
  }
  return is_code;
}

std::string line_of(const RawField& field) {
  if (field.node != 0) return std::string(field.name) + ": @" + std::to_string(field.node);
  return std::string(field.name).append(field.text.empty() ? "" : ": ").append(field.text);
}

void add_function(Picture& picture, const RawFunction& function, const DrawOptions& options) {
  const std::vector<bool> is_code = code_nodes(function);
  const auto is_shown = [&](std::uint32_t number) { return !options.hide_types || is_code[number - 1]; };
  picture.groups.push_back({0, std::string(function.heading.name)});
  std::vector<std::size_t> boxes(function.nodes.size() + 1);
  for (const RawNode& node : function.nodes) {
    if (!is_shown(node.number)) continue;
    require_readable(picture.boxes.size() + 1, options, narrowing_hint(options));
    const Box::Sort sort = !is_code[node.number - 1]      ? Box::Sort::type
                           : node.kind.ends_with("_decl") ? Box::Sort::declaration
                                                          : Box::Sort::operation;
    Box box{'@' + std::to_string(node.number), {std::string(node.kind)}, sort, picture.groups.size() - 1};
    for (const RawField& field : node.fields) {
      if (field.node == 0 || is_shown(field.node)) box.lines.push_back(line_of(field));
    }
    boxes[node.number] = picture.add(std::move(box));
  }
  for (const RawNode& node : function.nodes) {
    for (const RawField& field : node.fields) {
      if (field.node == 0 || !is_shown(node.number) || !is_shown(field.node)) continue;
      picture.arrows.push_back({boxes[node.number], boxes[field.node], std::string(field.name),
                                is_code[field.node - 1] ? Arrow::Sort::plain : Arrow::Sort::type});
    }
  }
}

/// A C++ heading is a whole declaration, such as "int ns::f(int) [with T = int]".
std::string name_in(std::string_view heading) {
  const std::string plain = plain_name(heading.substr(0, heading.find(" [with ")));
  const std::size_t space = plain.rfind(' ', plain.find("operator"));
  return space == std::string::npos ? plain : plain.substr(space + 1);
}

}  // namespace

Picture draw_raw_dump(std::string_view text, const std::string& name, const DrawOptions& options) {
  Picture picture;
  NameSearch search({options.function, true}, "function in the dump");
  read_raw_dump(text, name, [&](const RawFunction& function) {
    const DumpHeading& heading = function.heading;
    const std::string qualified = name_in(heading.name);
    const bool is_wanted =
        options.function.empty() || options.function == heading.name || options.function == heading.symbol ||
        search.fit({std::string_view(qualified).substr(qualified.rfind(':') + 1), qualified}) != Fit::none;
    if (is_wanted) add_function(picture, function, options);
  });
  if (picture.boxes.empty() && !options.function.empty()) search.fail_to_find();
  // Frames only tell functions apart.
  if (picture.groups.size() == 2) {
    picture.groups.pop_back();
    for (Box& box : picture.boxes) box.group = 0;
  }
  return picture;
}

}  // namespace optree
