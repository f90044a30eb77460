// GCC's attributes, written back.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "optree/operation.h"

namespace optree::emit {

/// The `attributes` of a declaration or type that can change a program or its code, with commas between.
/// Those that the export also records as facts, such as an alignment, are left to the caller.
std::string kept_attributes(Attributes owner);

/// Keeps the sanitizers from adding the checks that an export already has as operations.
inline constexpr std::string_view checks_added_by_parser =
    R"(no_sanitize("shift,integer-divide-by-zero,float-divide-by-zero,float-cast-overflow,vla-bound"))";

std::string aligned_attribute(std::int64_t bits);
std::string storage_order_attribute(std::string_view byte_order);
/// " __attribute__((list))", or nothing for an empty list.
std::string attribute_clause(const std::string& list);

}  // namespace optree::emit
