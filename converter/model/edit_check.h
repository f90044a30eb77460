// The reasons for which the editor refuses an edit. Each check throws Error, and none changes the tree.
#pragma once

#include <string>
#include <string_view>

#include "optree/declarations.h"
#include "optree/editor.h"

namespace optree {

class EditCheck {
 public:
  /// `action` completes "cannot …".
  EditCheck(detail::Storage& storage, std::string_view action) : storage_(storage), action_(action) {}

  /// That a handle is of this module, and neither null nor erased.
  void live(Op op) const;
  void live(Value value) const;
  void live_register(Value value) const;
  /// That the operations are live siblings, in this order.
  void siblings(Op first, Op last) const;
  void position(Position position) const;
  /// That each id is absent or in range.
  void ids(TypeId type, ListId attributes, LocationId location) const;
  void declaration(const NewRegister& declaration) const;
  void key(Value global, std::string_view key) const;

  /// That the value is live, and visible at a position that has been checked.
  void operand(Value value, Position position) const;
  void move(Op first, Op last, Position position) const;
  void new_owner(Value inner_register, Op owner) const;

  [[noreturn]] void refuse(const std::string& cause) const;
  [[noreturn]] void refuse_used(Use use) const;

 private:
  template <typename Handle>
  void live(Handle handle, std::string_view noun) const;

  detail::Storage& storage_;
  std::string_view action_;
};

}  // namespace optree
