// Checks an export against GCC's own dump of the same compile (-fdump-tree-original, raw or text).
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "optree/module.h"

namespace optree {

struct Comparison {
  enum class Problem : std::uint8_t { differs, not_compared, missing_in_export, missing_in_dump };

  /// A function that does not match. Its texts are raw, not escaped for a terminal.
  struct Finding {
    Problem problem;
    std::string function;
    std::string key;              ///< Of the function in the export, such as "@main"; empty if it has none.
    std::string source;           ///< "file:line:column"; empty if only the dump has the function.
    std::uint32_t dump_line = 0;  ///< 0 if only the export has it.
    std::string cause = {};
    std::string exported = {};  ///< The two sides of a difference.
    std::string dumped = {};
  };

  bool is_raw = false;
  std::size_t matching = 0;
  std::size_t outside_scope = 0;   ///< In the dump, and left out by the export's `scope`.
  std::size_t never_dumped = 0;    ///< Variants of constructors and destructors, and `consteval` functions.
  std::size_t nodes_compared = 0;  ///< In the matching functions.
  std::size_t nodes_not_shown = 0;
  std::vector<Finding> findings;

  std::size_t count(Problem problem) const;
};

/// Takes a sound module over, since it lowers the loops and switches of the default stage as GCC does.
/// `dump` is the text of either form, and `dump_name` is for messages. Throws Error for a C++ export from the
/// default stage, for a damaged dump, and if the two have no function in common.
Comparison compare(Module module, std::string_view dump, const std::string& dump_name);

/// The findings and the counts, safe for a terminal, or as JSON.
std::string report_text(const Comparison& comparison, const std::string& dump_name);
std::string report_json(const Comparison& comparison);

}  // namespace optree
