// Comparing one function with its part of a dump.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "dump/context.h"
#include "dump/heading.h"

namespace optree::dump {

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
