#pragma once

#include <string>

namespace optree {

/// A name as docs/queries.md describes it: `[FILE:[LINE:]]NAME`, in which `*` stands for any text.
struct NameQuery {
  std::string name;
  bool each = false;  ///< Take all that match, instead of refusing an ambiguous name.
};

}  // namespace optree
