// The values of the plugin's options `scope` and `stage`, which the command checks and hands on.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "optree/keys.h"

namespace optree {

template <std::size_t count>
struct Choice {
  std::array<std::string_view, count> names;
  const char* in_words;  ///< For messages.

  constexpr std::optional<std::size_t> index_of(std::string_view name) const {
    for (std::size_t index = 0; index < count; ++index) {
      if (names[index] == name) return index;
    }
    return std::nullopt;
  }
};

/// From the narrowest to the widest.
inline constexpr Choice<3> scope_choice = {Enumeration<ExportScope>::words, "project, used or all"};
/// From the earlier to the later.
inline constexpr Choice<2> stage_choice = {{name_of(Stage::pre_genericize), name_of(Stage::original)},
                                           "pre-genericize or original"};

}  // namespace optree
