// What makes a function, variable or type the same in every unit. This is the only place that makes ids.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "optree/code.h"
#include "optree/entity.h"
#include "project/files.h"

namespace optree {

/// An entity as far as one unit can tell. The Linker turns it into an EntityId.
struct Reference {
  EntityId symbol;  ///< Of what other units can define: made of its name alone.
  EntityId own;     ///< Of what this unit defines: made of its name and its file.

  EntityId key() const { return own ? own : symbol; }
  friend constexpr auto operator<=>(const Reference&, const Reference&) = default;
};

/// Of several definitions of a symbol, the linker takes the strongest.
enum class Strength : std::uint8_t { declared, inline_only, weak, common, strong };

/// Joins ids, texts and numbers to a new id.
EntityId joined(EntityId first, std::string_view second);
EntityId joined(EntityId first, std::uint64_t second);
inline EntityId joined(EntityId first, EntityId second) { return joined(first, second.bits); }
/// The id that C gives the function or variable with this assembler name.
EntityId symbol_id(std::string_view symbol);

SourcePlace place_of(const Module& module, const Location& location);

/// All is computed on demand, and once.
class UnitIdentity {
 public:
  UnitIdentity(const Module& module, const FileTable& files, const std::string& export_path,
               std::size_t index)
      : module_(module),
        table_(files),
        export_path_(export_path),
        index_(index),
        files_(module.files().size()) {}

  const Module& module() const { return module_; }
  const std::string& export_path() const { return export_path_; }
  /// Among the project's units.
  std::size_t index() const { return index_; }

  /// The main source for a null id.
  const KnownFile& file(FileId file);
  /// The file's entry among the `sources` of the provenance; null if it has none.
  Attributes source_entry(std::string_view path);
  EntityId file_id(FileId id) { return joined({}, file(id).label); }
  EntityId place_id(const Location& location);

  /// Of a function or variable. A variant or thunk is what was written, and an alias has its target's `own`.
  Reference reference(Value declaration);
  /// An incomplete record has only a `symbol`.
  Reference reference(Type declared);
  EntityId id_of(Field field) { return member_id(field.record(), field.name(), field.index()); }
  EntityId id_of(Type enumeration, std::string_view enumerator);

  /// Of the unit's own definition of a global, or of the alias that it is.
  Strength strength(Value global);
  /// The definition in this unit that an alias leads to; null for any other global.
  Value alias_target(Value global);
  bool has_aliases();
  /// The definition with this assembler name, or else a declaration; null if the unit has neither.
  Value global_with_symbol(std::string_view symbol);
  /// Where the unit defines the global.
  Location defined_at(Value global);

 private:
  struct Defined {
    Strength strength = Strength::declared;
    Location location;
  };

  const Defined& defined(Value global);
  Reference compute(Value declaration);
  EntityId local_id(Value local, Value owner);
  EntityId member_id(Type record, std::string_view name, std::size_t index);
  EntityId locality(Type type);
  EntityId locality(Attributes instance);

  const Module& module_;
  const FileTable& table_;
  const std::string& export_path_;
  std::size_t index_;
  std::vector<std::optional<KnownFile>> files_;
  std::optional<KnownFile> source_;
  std::unordered_map<std::string_view, Attributes> source_entries_;
  std::optional<std::unordered_map<std::uint32_t, Defined>> defined_;
  std::optional<bool> has_aliases_;
  std::unordered_map<std::string_view, Value> by_symbol_;
  std::unordered_map<std::uint32_t, Reference> values_;
  std::unordered_map<std::uint32_t, Reference> types_;
  std::unordered_map<std::uint32_t, EntityId> localities_;
};

/// The name by which C and the assembler know a global; empty for a C++ name that GCC has not mangled.
std::string_view link_name(const Module& module, Value global);

}  // namespace optree
