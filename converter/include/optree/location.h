#pragma once

#include <cstdint>
#include <string>

#include "optree/ids.h"

namespace optree {

/// Lines and columns count from 1; a column counts bytes. 0 means unknown.
struct Point {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  friend bool operator==(Point, Point) = default;
};

/// A place in the user's source. For code from a macro, it is where the outermost macro is expanded.
struct Location {
  FileId file;
  Point caret;
  Point start;  ///< With `finish`, the range, both ends included. Line 0 if it is only the caret.
  Point finish;
  MacroId macro;  ///< The innermost macro that it came from.

  explicit operator bool() const { return static_cast<bool>(file); }
  bool has_range() const { return start.line != 0; }
  friend bool operator==(const Location&, const Location&) = default;
};

struct File {
  std::string path;
  bool system = false;
};

/// A link in a chain of macro expansions. Chains share their outer links.
struct Macro {
  TextId name;
  LocationId definition;
  MacroId parent;  ///< The macro in whose expansion this one was expanded. Always an earlier entry.
};

}  // namespace optree
