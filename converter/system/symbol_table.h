// What a linked ELF file says of the code in it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace optree {

struct ElfSymbol {
  enum class Binding : std::uint8_t { undefined, local, weak, global };

  std::string name;
  std::string file;  ///< Of a `static`, the last part of its source's path, if the table has that.
  Binding binding;
  std::uint64_t size;
  std::uint64_t address;
  std::string debug_source =
      {};  ///< Of a weak function, the unit whose code the debug information has there.
};

struct SymbolTable {
  bool is_linked = false;
  bool is_stripped = true;
  std::vector<ElfSymbol> symbols;          ///< Functions and variables.
  std::vector<std::string> files;          ///< The last parts of the sources' paths.
  std::vector<std::string> debug_sources;  ///< The whole path of each unit that has debug information.
};

/// Throws Error if the file is not ELF, or is damaged.
SymbolTable read_symbol_table(const std::string& path);

}  // namespace optree
