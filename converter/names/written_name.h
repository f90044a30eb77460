// A name as a programmer writes it, which need not be how the export spells it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "names/queried_unit.h"

namespace optree {

/// Only the candidates with the best fit count. A `guess` leaves a namespace out, as one may if it is
/// inline.
enum class Fit : std::uint8_t { none, guess, last_resort, partial, exact };

std::string without_spaces(std::string_view text);

/// Follows typedefs in scopes and parameters, and knows the spellings of C's types. No fit is above
/// `last_resort`, so that the export's own spelling wins.
class WrittenName {
 public:
  WrittenName() = default;
  explicit WrittenName(std::string_view text);

  /// Whether something called `name` could fit, in a unit that has the typedefs.
  bool may_mean(std::string_view name) const { return !last_name_.empty() && name == last_name_; }
  Fit fit(QueriedUnit& unit, Value global) const;
  Fit fit(QueriedUnit& unit, Type type) const;
  Fit fit_of_field(QueriedUnit& unit, Type record, std::string_view name) const;

 private:
  Fit fit_of_parameters(QueriedUnit& unit, Value function) const;

  std::vector<std::string> parts_;  ///< The first is empty after a leading `::`.
  std::string last_name_;           ///< Empty if there is only one way to write the name.
  std::optional<std::vector<std::string>> parameters_;
  std::string qualifiers_;
};

}  // namespace optree
