// Types and attributes as text that is safe for a terminal.
#pragma once

#include <string>
#include <vector>

#include "optree/module.h"
#include "optree/spell.h"

namespace optree {

class TextOf {
 public:
  explicit TextOf(const Module& module)
      : module_(module), spelling_{.cxx = module.is_cxx()}, types_(module.types().size()) {}

  const std::string& type(Type type);
  std::string declaration(Type type, std::string_view name) const;
  std::string declaration(Value inner_register) const;
  /// A record, enum or typedef with its attributes, but not its members.
  std::string heading(Type declared);
  std::string member(Attributes field_or_enumerator);
  /// A global's name as a programmer writes it; in C++ a function's has its parameters.
  static std::string global(Value global);
  /// Appends each attribute after a space, apart from those in `shown`.
  void append(std::string& out, Attributes attributes, std::initializer_list<Key> shown = {});
  /// Appends the attributes of a register that its declaration does not show.
  void append_declared(std::string& out, Value inner_register);
  /// Appends an operation's constant or field, then its other attributes.
  void append_details(std::string& out, Op op);

 private:
  void append_item(std::string& out, Shape shape, Attribute item);

  const Module& module_;
  Spelling spelling_;
  std::vector<std::string> types_;
};

}  // namespace optree
