// A graph of boxes, before Graphviz lays it out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace optree {

struct Box {
  enum class Sort : std::uint8_t { operation, declaration, type };

  std::string id;  ///< Shown on top.
  std::vector<std::string> lines = {};
  Sort sort = Sort::operation;
  std::size_t group = 0;
};

struct Arrow {
  enum class Sort : std::uint8_t { plain, type, order };

  std::size_t from;
  std::size_t to;
  std::string label = {};
  Sort sort = Sort::plain;  ///< An `order` arrow is not shown, and only places its ends.
};

/// A frame around boxes. Groups are in preorder, and the first is the whole picture.
struct Group {
  std::size_t parent = 0;
  std::string label = {};
};

struct Picture {
  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
  std::vector<Group> groups = {{}};
  std::string direction = "TB";  ///< In which arrows point, as Graphviz's `rankdir`.

  std::size_t add(Box box) { return boxes.push_back(std::move(box)), boxes.size() - 1; }
};

std::string as_dot(const Picture& picture);
std::string as_json(const Picture& picture);
/// Runs Graphviz's `dot` to make a format such as "svg". Throws Error.
std::string render(const Picture& picture, const std::string& format);

}  // namespace optree
