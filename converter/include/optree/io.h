// Loading and saving exports. All of these throw Error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "optree/error.h"
#include "optree/module.h"

namespace optree {

/// The line of the file on which each thing was, by the index of its id.
struct FileLines {
  std::vector<std::uint32_t> nodes;
  std::vector<std::uint32_t> types;
};

/// Reads an export, plain or compressed with zstd; "-" is standard input. Every id in the result is in
/// range and its types are well-founded, but only verify() says that the tree is sound.
Module load(const std::string& path, FileLines* lines = nullptr);
/// The same from memory. `name` is for messages.
Module parse(std::string_view json, const std::string& name = "<memory>", FileLines* lines = nullptr);

/// Writes an export whole or not at all; compressed if the path ends in ".zst". "-" is standard output.
void save(const Module& module, const std::string& path);
/// The bytes that save() writes to a plain file.
std::string serialize(const Module& module);

}  // namespace optree
