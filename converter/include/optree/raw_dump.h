// GCC's raw dump (-fdump-tree-original-raw), as a graph of numbered nodes for each function.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "optree/error.h"

namespace optree {

/// `op 0: @8`, `algn: 32`, or a word alone such as `bitfield`, which is a name without text.
struct RawField {
  std::string_view name;
  std::string_view text;   ///< A string is here without quotes or escapes, as far as its first NUL.
  std::uint32_t node = 0;  ///< The number of the node that it refers to, or 0.
};

struct RawNode {
  std::uint32_t number = 0;
  std::uint32_t line = 0;  ///< In the dump.
  std::string_view kind;
  std::span<const RawField> fields;

  /// The first field called `name`, or null.
  const RawField* find(std::string_view name) const;
  /// Its text; empty if there is no such field.
  std::string_view text(std::string_view name) const;
};

/// The two lines that open a function, in either form of the dump.
struct DumpHeading {
  std::string_view name;    ///< In C++, the signature. Empty for nodes that follow no heading.
  std::string_view symbol;  ///< Empty unless GCC had set the assembler name.
  std::uint32_t line = 0;
};

struct RawFunction {
  DumpHeading heading;
  std::span<const RawNode>
      nodes;                   ///< Node N is at index N - 1, and every reference is in range. Never empty.
  std::string_view text = {};  ///< The lines that the nodes were read from.

  const RawNode& body() const { return nodes.front(); }
  /// The node that the field called `name` refers to, or null.
  const RawNode* child(const RawNode& parent, std::string_view name) const;
  const RawNode* target(const RawField& field) const { return field.node ? &nodes[field.node - 1] : nullptr; }
};

/// The text of a dump in either form, plain or compressed with zstd; "-" is standard input. A byte order
/// mark and CRLF line ends are undone. Throws Error.
std::string read_dump_file(const std::string& path);

/// Whether this is the text of a raw dump. Its first lines decide.
bool is_raw_dump(std::string_view text);

/// Calls `visit` for each function, in order. The views point into `text`, but the nodes and fields last only
/// for the call. Throws Error, with `name` and the line, for a dump that is damaged or cut short.
void read_raw_dump(std::string_view text, const std::string& name,
                   const std::function<void(const RawFunction&)>& visit);

/// The value of an `integer_cst` in decimal. GCC 5 and later write all of it, but as if its type were signed.
/// GCC 4 writes 32 bits of each of `high` and `low`, so its value is right only if it fits in 32 bits.
std::string raw_integer(const RawNode& constant);

}  // namespace optree
