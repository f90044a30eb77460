// Common code and types in one call each, on top of Editor:
//   Builder build(editor, Position::start_of(function));
//   build.call(trace, {build.string("enter")});
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "optree/editor.h"

namespace optree {

class Builder {
 public:
  /// Operations go to `position`, in the order in which they are made. Without a location they borrow one.
  /// Types and declarations need no position.
  explicit Builder(Editor& editor, Position position = {}, LocationId location = {})
      : editor_(editor), position_(position), location_(location) {}

  // Types. Each is the module's own if it has one.

  Type void_type();
  Type char_type();
  Type int_type();
  Type const_of(Type type);
  Type pointer_to(Type pointee);
  Type function_type(Type returns, const std::vector<Type>& parameters, bool is_variadic = false);

  // Declarations

  /// The function with this symbol; an external C function of this type if the module has none.
  /// Throws Error if the symbol is a variable's.
  Value function(std::string_view symbol, Type type);
  /// A variable of the nearest block or function, declared here. `initial` may be null.
  Value local(std::string_view name, Type type, Value initial = {});

  // Operations

  Value integer(Type type, std::int64_t value);
  /// A `const char *` to a string literal.
  Value string(std::string_view text);
  Value address(Value place);
  Value load(Value place);
  Op store(Value place, Value value);
  /// A conversion between integers and pointers; the value itself if it has the type.
  Value convert(Value value, Type type);
  /// An operator such as `plus_expr` or `eq_expr`, with the type of its result.
  Value compute(Kind kind, Type type, const std::vector<Value>& operands);
  /// `callee` is a function, or a pointer to one. Integers and pointers are converted to its parameters.
  Op call(Value callee, std::vector<Value> arguments = {});

 private:
  Type intern(TypeKind kind, AttributeBuilder& attributes);
  Type integer_type(std::string_view name, std::int64_t size, bool is_signed);
  Op add(Kind kind, Type type, const std::vector<Value>& operands, ListId attributes = {},
         bool is_place = false);

  Editor& editor_;
  Position position_;
  LocationId location_;
};

}  // namespace optree
