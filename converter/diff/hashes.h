// Names and hashes that do not depend on positions, numbering, or the names of locals and typedefs.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/digest.h"
#include "optree/module.h"

namespace optree {

using Hash = std::uint64_t;

inline Hash mix(Hash seed, Hash value) {
  seed = (seed ^ value) * 0x9e3779b97f4a7c15 + 0x632be59bd9b4e019;
  return (seed ^ seed >> 32) * 0xd6e8feb86659fd93;
}
inline Hash mix(Hash seed, std::string_view text) { return mix(seed, stable_hash(text)); }

/// Whether a global is a mere part of the code that uses it, as a static local or a compound literal is.
bool is_nameless(Value global);

class Hashes {
 public:
  explicit Hashes(const Module& module);

  /// A global's name, with lambdas counted or named instead of placed.
  std::string name(Value global) const;
  /// With its keyword. A record or enum without a name borrows that of its typedef.
  std::string name(Type type) const;
  /// What goes before the names of an unnamed enum's enumerators, such as `outer::`.
  std::string scope(Type type) const;
  bool has_typedef_name(Type type) const { return !typedef_names_[type.id().index].empty(); }

  /// What else tells a global from others of its name.
  static std::string_view distinction(Value global);
  Hash reference(Value global);
  /// Knows a record only by its name, so that a pointer to one does not depend on its members.
  Hash outline(Type type);
  /// Also has the layout of what an object of the type contains.
  Hash layout(Type type);
  Hash attributes(Attributes attributes, std::initializer_list<Key> ignored = {});

 private:
  /// The lambdas at one line and column.
  struct Lambdas {
    std::set<std::size_t, std::greater<>> scope_lengths;
    std::map<std::string_view, std::map<std::uint32_t, std::string>> labels;  ///< By scope, then by file.
  };

  void count_lambdas(const Module& module);
  /// `file` decides between lambdas whose scope, line and column are all equal.
  std::string without_positions(std::string_view name, FileId file) const;
  std::string lambda_label(std::string_view before, std::string_view position, FileId file) const;
  Hash item(Shape shape, Attribute item);
  Hash compute_outline(Type type);

  std::map<std::string, Lambdas, std::less<>> lambdas_;  ///< By "line:column".
  std::vector<std::string_view> typedef_names_;
  std::vector<Hash> references_;
  std::vector<Hash> outlines_;
  std::vector<Hash> layouts_;
};

}  // namespace optree
