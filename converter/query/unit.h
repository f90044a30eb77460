// One unit's entities, as other units know them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "optree/module.h"
#include "optree/query.h"

namespace optree {

/// Where a finding comes from. Findings with one subject in several forms look alike, and need their units.
struct Origin {
  std::string subject;
  std::string form;
  std::string source;
  std::string export_path;
};

/// An export does not say in which folder it was compiled, so equal paths are told apart by their contents.
/// All is computed on demand, and once.
class QueriedUnit {
 public:
  explicit QueriedUnit(const Module& module, std::string export_path = {})
      : module_(module), export_path_(std::move(export_path)) {}

  const Module& module() const { return module_; }
  /// Like key_of(), but different for different sources with one relative path.
  std::string place_key(const Location& location);
  /// External entities are told apart by name, and all others by their place and definition too.
  const Party& party_of(Value declaration);
  Origin origin(std::string subject, std::string form) const;
  /// Of a finding at `location` in the code of `owner`.
  Origin origin(const Location& location, Value owner);
  std::span<const Type> typedefs_named(std::string_view name);

 private:
  /// Empty for a header, and for a path that names one file anywhere.
  const std::string& fingerprint(FileId file);

  const Module& module_;
  std::string export_path_;
  std::unordered_map<std::uint32_t, std::string> fingerprints_;
  std::unordered_map<std::uint32_t, Party> parties_;
  std::optional<std::unordered_map<std::string_view, std::vector<Type>>> typedefs_;
};

}  // namespace optree
