// Catch2, in version 2 or 3.
#pragma once

#if OPTREE_CATCH_VERSION >= 3
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <string>

#include "support/workspace.h"

namespace optree::test {

/// For CHECK_THAT and CHECK_THROWS_WITH.
inline auto contains(const std::string& part) {
#if OPTREE_CATCH_VERSION >= 3
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}

}  // namespace optree::test
