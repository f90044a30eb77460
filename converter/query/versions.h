// What the units say of one declaration, and whether they agree.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "query/gather.h"

namespace optree {

/// A declaration as one unit has it.
struct DeclaredVersion : Traced<Declaration> {
  std::string entity;
  std::size_t rank = 0;  ///< Of the versions that agree, the least is shown.
  bool is_cxx = false;
  std::string form;     ///< What every unit of the language knows.
  std::string detail;   ///< What a unit may not know, such as an array's length. Then it is empty.
  std::string measure;  ///< What C and C++, which spell one thing differently, can compare. May be empty too.

  std::string key() const { return entity + '\n' + form + '\n' + detail + (is_cxx ? "+" : "-") + measure; }
};

/// One version for each way in which an entity is declared, in the same order.
std::vector<DeclaredVersion> differing(std::vector<DeclaredVersion> versions);

}  // namespace optree
