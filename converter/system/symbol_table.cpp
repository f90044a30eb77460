#include "system/symbol_table.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <gelf.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>

#include "model/descriptor.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

ElfSymbol::Binding binding_of(const GElf_Sym& symbol) {
  using Binding = ElfSymbol::Binding;
  if (symbol.st_shndx == SHN_UNDEF) return Binding::undefined;
  return GELF_ST_BIND(symbol.st_info) == STB_LOCAL  ? Binding::local
         : GELF_ST_BIND(symbol.st_info) == STB_WEAK ? Binding::weak
                                                    : Binding::global;
}

void add_symbols(Elf* elf, Elf_Scn* section, const GElf_Shdr& header, SymbolTable& table) {
  Elf_Data* data = elf_getdata(section, nullptr);
  std::string file;
  GElf_Sym symbol;
  for (int index = 1; data != nullptr && gelf_getsym(data, index, &symbol) != nullptr; ++index) {
    const char* name = elf_strptr(elf, header.sh_link, symbol.st_name);
    if (name == nullptr || GELF_ST_TYPE(symbol.st_info) == STT_SECTION) continue;
    if (GELF_ST_TYPE(symbol.st_info) == STT_FILE) {
      // Link-time optimization names a file of its own.
      file = name[0] == '<' ? "" : std::filesystem::path(name).filename().string();
      if (!file.empty()) table.files.push_back(file);
      continue;
    }
    // The linker makes a hidden symbol local, and lists it under whichever file came last.
    const bool is_static =
        binding_of(symbol) == ElfSymbol::Binding::local && GELF_ST_VISIBILITY(symbol.st_other) == STV_DEFAULT;
    table.symbols.push_back(
        {name, is_static ? file : "", binding_of(symbol), symbol.st_size, symbol.st_value});
  }
}

std::string source_of(Dwarf_Die* unit) {
  Dwarf_Attribute attribute;
  const char* folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
  const char* name = dwarf_diename(unit);
  return name == nullptr
             ? ""
             : (std::filesystem::path(folder != nullptr ? folder : "") / name).lexically_normal().string();
}

void add_debug_sources(Elf* elf, SymbolTable& table) {
  const std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf(dwarf_begin_elf(elf, DWARF_C_READ, nullptr),
                                                           dwarf_end);
  if (!dwarf) return;
  Dwarf_Die root;
  for (Dwarf_CU* unit = nullptr;
       dwarf_get_units(dwarf.get(), unit, &unit, nullptr, nullptr, &root, nullptr) == 0;) {
    if (dwarf_diename(&root) != nullptr) table.debug_sources.push_back(source_of(&root));
  }
  for (ElfSymbol& symbol : table.symbols) {
    if (symbol.binding == ElfSymbol::Binding::weak &&
        dwarf_addrdie(dwarf.get(), symbol.address, &root) != nullptr)
      symbol.debug_source = source_of(&root);
  }
}

}  // namespace

SymbolTable read_symbol_table(const std::string& path) {
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (file.get() < 0) throw Error("cannot read " + printable(path) + ": " + std::strerror(errno));
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_begin(file.get(), ELF_C_READ_MMAP, nullptr),
                                                     elf_end);
  GElf_Ehdr start;
  if (!elf || gelf_getehdr(elf.get(), &start) == nullptr)
    throw Error(printable(path) + ": not an ELF executable or shared library");
  SymbolTable table{.is_linked = start.e_type != ET_REL};
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.get(), section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr)
      throw Error(printable(path) + ": damaged ELF file: " + elf_errmsg(-1));
    if (header.sh_type != SHT_SYMTAB) continue;
    table.is_stripped = false;
    add_symbols(elf.get(), section, header, table);
  }
  if (table.is_linked) add_debug_sources(elf.get(), table);
  return table;
}

}  // namespace optree
