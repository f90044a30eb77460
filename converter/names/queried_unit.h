#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "project/identity.h"

namespace optree {

/// A unit while names are looked up in it.
class QueriedUnit {
 public:
  explicit QueriedUnit(UnitIdentity& identity) : identity_(identity) {}

  const Module& module() const { return identity_.module(); }
  UnitIdentity& identity() const { return identity_; }

  std::span<const Type> typedefs_named(std::string_view name) {
    if (!typedefs_) {
      typedefs_.emplace();
      for (const Type type : module().types()) {
        if (type.kind() == TypeKind::typedef_type) (*typedefs_)[type.name()].push_back(type);
      }
    }
    const auto found = typedefs_->find(name);
    return found == typedefs_->end() ? std::span<const Type>() : found->second;
  }

 private:
  UnitIdentity& identity_;
  std::optional<std::unordered_map<std::string_view, std::vector<Type>>> typedefs_;
};

}  // namespace optree
