// What the units say of one declaration, and whether they agree.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "query/gather.h"

namespace optree {

/// A declaration as one unit has it.
struct DeclaredVersion : Traced<Declaration> {
  Reference reference = {};
  Reference named = {};     ///< What a search by name takes it for: of a typedef, perhaps its record.
  bool is_in_file = false;  ///< It passes the query's filter on places.
  std::size_t rank = 0;     ///< Of the versions that agree, the least is shown.
  bool is_cxx = false;
  std::string form = {};    ///< What every unit of the language knows.
  std::string detail = {};  ///< What a unit may not know, such as an array's length. Then it is empty.
  std::string measure =
      {};  ///< What C and C++, which spell one thing differently, can compare. May be empty too.
};

/// One version for each way in which the units declare a subject, in the same order. It takes from those that
/// agree with it their symbols, and whether one of them is in the file.
std::vector<DeclaredVersion> differing(std::vector<DeclaredVersion> versions);

}  // namespace optree
