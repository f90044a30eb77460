// Walks a function's raw dump beside the tree that its operations stand for.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dump/match.h"
#include "dump/names.h"

namespace optree::dump {

/// Each function that returns a bool says whether the two sides agree. The first that finds otherwise
/// describes the difference.
class RawMatcher {
 public:
  RawMatcher(const Context& context, const RawFunction& function)
      : context_(context),
        function_(function),
        is_cxx_(context.module.is_cxx()),
        partners_(function.nodes.size() + 1) {}

  Verdict match(Op definition);

 private:
  const RawNode* child(const RawNode& parent, std::string_view name) const {
    return function_.child(parent, name);
  }
  /// The text of an identifier, or the name of a declaration or type.
  std::string_view name_in(const RawNode* node) const;
  bool differ(std::string_view what, std::string_view exported, std::string_view dumped,
              const RawNode& where);
  /// Ends with the function not compared.
  bool decline(std::string_view cause);
  bool same(std::string_view what, std::string_view exported, std::string_view dumped, const RawNode& where) {
    return exported == dumped || differ(what, exported, dumped, where);
  }
  /// Returns false if `dumped` was already paired with `identity`, and so needs no second look.
  bool pair_up(const RawNode& dumped, std::uint64_t identity);

  // raw_match.cpp: code
  bool node(const RawNode* dumped, const Node& exported, const RawNode& parent);
  bool sequence(std::span<const RawNode* const> dumped, const std::vector<Node>& exported,
                const RawNode& parent);
  void flatten(const RawNode* dumped, std::vector<const RawNode*>& statements);
  bool statement(const RawNode& dumped, const Node& exported);
  bool operation(const RawNode& dumped, const Node& exported);
  bool operands(const RawNode& dumped, const Node& exported, std::span<const std::string_view> names);
  bool call(const RawNode& dumped, const Node& exported);
  bool store_of_comma(const RawNode& dumped, const StoredComma& exported);

  // raw_constants.cpp
  bool constructor(const RawNode& dumped, const Node& exported);
  bool element_index(const RawNode* index, const Element& element, bool is_next, const RawNode& parent);
  bool element_value(const RawNode* value, Element& element, Type whole, const RawNode& parent);
  bool integer(const RawNode* dumped, std::string_view value, const RawNode& parent, Type type = {});
  bool real(const RawNode& dumped, std::string_view value);
  bool string(const RawNode& dumped, Op constant);

  // raw_declarations.cpp: declarations and types
  bool declaration(const RawNode& dumped, Value exported);
  bool same_entity(const RawNode& dumped, Value exported);
  bool same_name(const RawNode& dumped, std::string_view exported);
  bool first_declared(const RawNode& block, Op exported);
  bool field(const RawNode* dumped, Type record, std::int64_t member, const RawNode& parent);
  bool type_of(const RawNode& dumped, const Qualified& exported) {
    return type(child(dumped, "type"), exported, dumped);
  }
  bool type(const RawNode* dumped, const Qualified& exported, const RawNode& parent);
  bool type_name(const RawNode& dumped, const Qualified& exported);
  bool type_layout(const RawNode& dumped, Type exported);
  bool type_parts(const RawNode& dumped, const Qualified& exported);
  bool record(const RawNode& dumped, Type exported);
  bool function_type(const RawNode& dumped, Type exported);

  const Context& context_;
  const RawFunction& function_;
  const bool is_cxx_;
  std::vector<std::uint64_t> partners_;  ///< By node number: what it was last paired with, plus one.
  std::unordered_map<std::uint32_t, std::uint32_t> local_nodes_;  ///< By register: its node's number.
  bool may_be_completed_ = false;  ///< The type is a global's, which later declarations may have added to.
  Type switched_;                  ///< The type of the innermost switch's operand.
  Op op_;
  Verdict verdict_;
};

}  // namespace optree::dump
