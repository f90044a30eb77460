// GCC's attributes, written back.
#pragma once

#include <cstdint>
#include <string>

#include "optree/operation.h"

namespace optree::emit {

/// The `attributes` of a declaration or type that can change what a program does, with commas between.
/// Those that the export also records as facts, such as an alignment, are left to the caller.
std::string kept_attributes(Attributes owner);

std::string aligned_attribute(std::int64_t bits);
std::string storage_order_attribute(std::string_view byte_order);
/// " __attribute__((list))", or nothing for an empty list.
std::string attribute_clause(const std::string& list);

}  // namespace optree::emit
