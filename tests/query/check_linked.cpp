// Holds optree's linked view of a program against the linker's: each function symbol of the image that has an
// export must map to exactly one entity, whose definition is the one that the debug information names.
// usage: check_linked EXPORTS IMAGE
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <gelf.h>

#include <filesystem>
#include <iostream>
#include <map>
#include <mutex>
#include <set>

#include "optree/optree.h"

using namespace optree;

namespace {

std::string whole(std::string_view folder, std::string_view path) {
  return (std::filesystem::path(folder) / path).lexically_normal().string();
}

/// Without `.isra.0`, `.cold` and the like.
std::string origin_of(std::string_view symbol) { return std::string(symbol.substr(0, symbol.find('.'))); }

/// What the debug information says of a function.
struct Described {
  std::string unit;
  std::string symbol;
  std::string file;
  int line = 0;
  Dwarf_Addr end = 0;
};

class DebugInformation {
 public:
  explicit DebugInformation(Elf* elf) {
    Dwarf* dwarf = dwarf_begin_elf(elf, DWARF_C_READ, nullptr);
    if (dwarf == nullptr) throw Error("the image has no debug information");
    Dwarf_Die root;
    for (Dwarf_CU* unit = nullptr;
         dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &root, nullptr) == 0;) {
      const std::string folder = text(&root, DW_AT_comp_dir);
      add_children(root, folder, whole(folder, text(&root, DW_AT_name)));
    }
  }

  /// Null for code without debug information.
  const Described* at(Dwarf_Addr address) const {
    const auto after = by_address_.upper_bound(address);
    return after != by_address_.begin() && address < std::prev(after)->second.end ? &std::prev(after)->second
                                                                                  : nullptr;
  }
  const Described* named(const std::string& unit, const std::string& symbol) const {
    const auto found = by_name_.find({unit, symbol});
    return found == by_name_.end() ? nullptr : &found->second;
  }

 private:
  static std::string text(Dwarf_Die* entry, unsigned name) {
    Dwarf_Attribute attribute;
    const char* found = dwarf_formstring(dwarf_attr_integrate(entry, name, &attribute));
    return found != nullptr ? found : "";
  }

  void add_children(Dwarf_Die parent, const std::string& folder, const std::string& unit) {
    Dwarf_Die entry;
    for (int status = dwarf_child(&parent, &entry); status == 0; status = dwarf_siblingof(&entry, &entry)) {
      add_children(entry, folder, unit);
      if (dwarf_tag(&entry) != DW_TAG_subprogram || dwarf_hasattr(&entry, DW_AT_declaration) != 0) continue;
      const std::string symbol = text(&entry, DW_AT_linkage_name);
      Described function{unit, symbol.empty() ? text(&entry, DW_AT_name) : symbol};
      if (dwarf_decl_file(&entry) != nullptr && dwarf_decl_line(&entry, &function.line) == 0)
        function.file = whole(folder, dwarf_decl_file(&entry));
      by_name_.try_emplace({unit, function.symbol}, function);
      Dwarf_Addr base = 0;
      Dwarf_Addr start = 0;
      // Of the copies of an inline function, the linker keeps the first, and points the others' ranges at it.
      for (std::ptrdiff_t next = 0; (next = dwarf_ranges(&entry, next, &base, &start, &function.end)) > 0;)
        by_address_.try_emplace(start, function);
    }
  }

  std::map<Dwarf_Addr, Described> by_address_;
  std::map<std::pair<std::string, std::string>, Described> by_name_;
};

class Check {
 public:
  Check(const std::string& exports, const std::string& image) : project_(exports, {.image = image}) {
    std::mutex lock;
    project_.for_each_unit([&](Unit& unit) {
      const std::string source = source_of(unit.module());
      for (const Op definition : unit.module().definitions()) {
        const std::scoped_lock held(lock);
        if (definition.is(Kind::asm_expr)) assembly_[source] += definition.attributes().text(Key::text);
      }
      for (const Value global : unit.module().globals()) {
        const std::string symbol = origin_of(global.attributes().text(Key::symbol));
        if (!global.is(RegisterKind::function_decl) || symbol.empty()) continue;
        const EntityId id = unit.id_of(global);
        const std::scoped_lock held(lock);
        ids_[{global.attributes().is(Linkage::external) ? "" : source, symbol}].insert(id);
      }
    });
    // A unit that the project wrongly takes to be outside the image must count as a fault.
    Project(exports).for_each_unit([&](Unit& unit) {
      const std::scoped_lock held(lock);
      exported_.insert(source_of(unit.module()));
    });
  }

  void add(const std::string& name, Dwarf_Addr address, const DebugInformation& debug) {
    const std::string symbol = origin_of(name);
    const Described* described = debug.at(address);
    if (described == nullptr || !exported_.contains(described->unit)) return void(++without_export_);
    auto found = ids_.find({described->unit, symbol});
    if (found == ids_.end()) found = ids_.find({"", symbol});
    // A symbol that only the text of an `asm` names has no declaration to export.
    if (found == ids_.end() && assembly_[described->unit].find(name) != std::string::npos)
      return void(++without_export_);
    const std::size_t count = found == ids_.end() ? 0 : found->second.size();
    const Entity* entity = count == 1 ? project_.find(*found->second.begin()) : nullptr;
    if (count != 1) return fail(name, "maps to " + std::to_string(count) + " entities");
    if (entity == nullptr || !entity->definition) return fail(name, "has no definition");
    // GCC gives equal functions one address, and keeps an entry without one for each of the others.
    if (const Described* own = debug.named(described->unit, symbol);
        own != nullptr && own->symbol != described->symbol)
      described = own;
    if (described->line == 0) return void(++without_place_);
    std::string_view file = entity->definition->file;
    while (file.starts_with("../")) file.remove_prefix(3);
    if (described->file.ends_with(file) && described->line == static_cast<int>(entity->definition->line))
      return void(++agreed_);
    fail(name, "is defined at " + entity->definition->text() + ", but the debug information says " +
                   described->file + ':' + std::to_string(described->line));
  }

  int finish() const {
    std::cout << agreed_ << " agree, " << without_place_
              << " map to one entity but have no place in the debug information, " << without_export_
              << " have no export or no debug information, " << failed_ << " fail\n";
    return failed_ == 0 && agreed_ > 0 ? 0 : 1;
  }

 private:
  static std::string source_of(const Module& module) {
    return whole(module.unit()[Key::provenance].record().text(Key::folder), module.unit().text(Key::source));
  }

  void fail(const std::string& symbol, const std::string& fault) {
    std::cout << symbol << ' ' << fault << '\n';
    ++failed_;
  }

  Project project_;
  std::set<std::string> exported_;
  std::map<std::string, std::string> assembly_;  ///< By source, the text at file scope.
  /// By source and symbol, what the units take it for. An external symbol has no source.
  std::map<std::pair<std::string, std::string>, std::set<EntityId>> ids_;
  std::size_t agreed_ = 0, without_place_ = 0, without_export_ = 0, failed_ = 0;
};

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) throw Error("usage: check_linked EXPORTS IMAGE");
  Check check(arguments[1], arguments[2]);
  elf_version(EV_CURRENT);
  Elf* elf = elf_begin(open(arguments[2], O_RDONLY), ELF_C_READ_MMAP, nullptr);
  const DebugInformation debug(elf);
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_SYMTAB) continue;
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(elf_getdata(section, nullptr), index, &symbol) != nullptr; ++index) {
      if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF)
        check.add(elf_strptr(elf, header.sh_link, symbol.st_name), symbol.st_value, debug);
    }
  }
  return check.finish();
} catch (const Error& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
