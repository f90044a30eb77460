#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "optree/module.h"
#include "optree/spell.h"

namespace optree {

/// Spells types as C does, with the members of those that have no name to go by.
class DefinitionText {
 public:
  explicit DefinitionText(const Module& module);
  DefinitionText(const DefinitionText&) = delete;
  DefinitionText& operator=(const DefinitionText&) = delete;

  const Spelling& spelling() const { return spelling_; }
  /// A record or enum with its members.
  std::string definition(Type type);

 private:
  std::string spell_field(Attributes field);
  std::string_view name_of(Type type);

  bool is_cxx_;
  Spelling spelling_;
  std::map<std::uint32_t, std::string> names_;
  std::size_t long_fields_ = 0;
};

}  // namespace optree
