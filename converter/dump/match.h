// Comparing one function with its part of a dump.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "dump/generic.h"
#include "dump/heading.h"

namespace optree::dump {

/// What the comparisons of one unit share.
struct Context {
  const Module& module;
  Bounds bounds{module};
  /// The default stage has no statement markers, which `-g` with optimization adds to the dump.
  bool skips_markers = false;
};

struct Verdict {
  enum class Result { match, differs, not_compared };

  Result result = Result::match;
  std::string cause;
  std::string exported;  ///< The two sides of a difference.
  std::string dumped;
  Op op;  ///< Where it is; may be null.
  std::uint32_t dump_line = 0;
  std::vector<Op> shown;  ///< The operations that were compared, in any order and with repeats.
};

Verdict match_raw(const Context& context, Op definition, const DumpedFunction& function);
Verdict match_text(const Context& context, Op definition, const DumpedFunction& function);

}  // namespace optree::dump
