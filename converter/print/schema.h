#pragma once

#include <string>

namespace optree {

/// The JSON Schema of the file format, made from the tables of kinds and keys.
std::string json_schema();

}  // namespace optree
