// A module as a nlohmann::json or ordered_json document, which is the file's:
//   nlohmann::json document = module;
//   Module copy = document.get<Module>();
// optree.h leaves this header out, since nlohmann's is slow to compile.
#pragma once

#include <nlohmann/json.hpp>

#include "optree/io.h"

namespace optree {

template <typename Json>
void to_json(Json& document, const Module& module) {
  document = Json::parse(serialize(module));
}

/// Throws Error as parse() does.
template <typename Json>
void from_json(const Json& document, Module& module) {
  module = parse(document.dump(), "<json>");
}

}  // namespace optree
