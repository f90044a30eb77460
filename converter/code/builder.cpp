#include "optree/builder.h"

#include <string>

#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

constexpr std::int64_t byte_size = 8;

bool is_word(Type type) { return type && (type.is_integral() || type.is_pointer()); }

Type type_of(Value value) {
  if (!value) throw Error("cannot build on a null value");
  return value.type();
}

/// A C++ function's name is not its symbol, even where GCC has not yet chosen that.
bool has_symbol(const Module& module, Value global, std::string_view symbol) {
  const Attributes attributes = global.attributes();
  if (attributes.has(Key::symbol)) return attributes.text(Key::symbol) == symbol;
  return global.name() == symbol && attributes.text(Key::linkage) != "none" &&
         (!module.is_cxx() || attributes.text(Key::language) == "c");
}

}  // namespace

Type Builder::intern(TypeKind kind, AttributeBuilder& attributes) {
  return editor_.module().type(editor_.intern_type(kind, attributes.finish()));
}

Type Builder::integer_type(std::string_view name, std::int64_t size, bool is_signed) {
  return intern(TypeKind::integer_type, AttributeBuilder(editor_)
                                            .text(Key::name, name)
                                            .number(Key::size, size)
                                            .number(Key::align, size)
                                            .number(Key::precision, size)
                                            .boolean(Key::signed_, is_signed));
}

Type Builder::void_type() {
  return intern(TypeKind::void_type, AttributeBuilder(editor_).text(Key::name, "void"));
}

Type Builder::char_type() {
  return integer_type("char", byte_size,
                      editor_.module().unit()[Key::target].record().flag(Key::char_signed));
}

Type Builder::int_type() {
  for (const Type type : editor_.module().types()) {
    if (type.kind() == TypeKind::integer_type && type.name() == "int") return type;
  }
  return integer_type("int", 4 * byte_size, true);
}

Type Builder::const_of(Type type) {
  if (type.has_qualifier(Key::const_)) return type;
  return intern(TypeKind::qualified_type,
                AttributeBuilder(editor_).id(Key::type, type.id()).flag(Key::const_));
}

Type Builder::pointer_to(Type pointee) {
  const std::int64_t size = editor_.module().unit()[Key::target].record()[Key::pointer_size].number();
  return intern(TypeKind::pointer_type, AttributeBuilder(editor_)
                                            .number(Key::size, size)
                                            .number(Key::align, size)
                                            .id(Key::pointee, pointee.id()));
}

Type Builder::function_type(Type returns, const std::vector<Type>& parameters, bool is_variadic) {
  AttributeBuilder list(editor_);
  for (const Type parameter : parameters) list.id(Key::parameters, parameter.id());
  return intern(TypeKind::function_type, AttributeBuilder(editor_)
                                             .id(Key::returns, returns.id())
                                             .id(Key::parameters, list.finish_list())
                                             .flag(Key::variadic, is_variadic));
}

Value Builder::function(std::string_view symbol, Type type) {
  for (const Value global : editor_.module().globals()) {
    if (!has_symbol(editor_.module(), global, symbol)) continue;
    if (global.is(RegisterKind::function_decl)) return global;
    throw Error("cannot declare the function " + in_quotes(symbol) + ": a variable has that symbol");
  }
  AttributeBuilder attributes(editor_);
  attributes.text(Key::symbol, symbol).text(Key::linkage, "external");
  if (editor_.module().is_cxx()) attributes.text(Key::language, "c");
  return editor_.add_global(
      {RegisterKind::function_decl, editor_.intern(symbol), type.id(), attributes.finish(), location_});
}

Value Builder::local(std::string_view name, Type type, Value initial) {
  Op scope = position_.parent;
  while (scope && !scope.is(Kind::bind_expr) && !scope.is(Kind::function_decl)) scope = scope.parent();
  if (!scope) throw Error("cannot declare the local " + in_quotes(name) + " outside a function");
  // The declaration comes first, so that a refusal leaves no register behind.
  const Op declaration = add(Kind::decl_expr, {}, initial ? std::vector{initial} : std::vector<Value>());
  const Value variable = editor_.add_register(
      scope, {RegisterKind::var_decl, editor_.intern(name), type.id(), {}, declaration.location_id()});
  editor_.set_operands(declaration, initial ? std::vector{variable, initial} : std::vector{variable});
  return variable;
}

Op Builder::add(Kind kind, Type type, const std::vector<Value>& operands, ListId attributes, bool is_place) {
  return editor_.create(position_, {kind, type.id(), attributes, location_, is_place}, operands);
}

Value Builder::integer(Type type, std::int64_t value) {
  return add(Kind::integer_cst, type, {},
             AttributeBuilder(editor_).text(Key::value, std::to_string(value)).finish())
      .result();
}

Value Builder::string(std::string_view text) {
  const auto length = static_cast<std::int64_t>(text.size() + 1);
  const Type array = intern(TypeKind::array_type, AttributeBuilder(editor_)
                                                      .number(Key::size, length * byte_size)
                                                      .number(Key::align, byte_size)
                                                      .id(Key::element, char_type().id())
                                                      .number(Key::length, length));
  const ListId bytes = AttributeBuilder(editor_).text(Key::value, std::string(text) + '\0').finish();
  return convert(address(add(Kind::string_cst, array, {}, bytes, true).result()),
                 pointer_to(const_of(char_type())));
}

Value Builder::address(Value place) { return compute(Kind::addr_expr, pointer_to(type_of(place)), {place}); }

Value Builder::load(Value place) {
  const bool is_volatile = type_of(place).has_qualifier(Key::volatile_);
  return add(Kind::load, place.type(), {place},
             AttributeBuilder(editor_).flag(Key::volatile_, is_volatile).finish())
      .result();
}

Op Builder::store(Value place, Value value) {
  const bool is_volatile = type_of(place).has_qualifier(Key::volatile_);
  return add(Kind::modify_expr, {}, {place, value},
             AttributeBuilder(editor_).flag(Key::volatile_, is_volatile).finish());
}

Value Builder::convert(Value value, Type type) {
  if (type_of(value).stripped() == type.stripped()) return value;
  if (type.is(TypeKind::boolean_type)) return compute(Kind::ne_expr, type, {value, integer(value.type(), 0)});
  return compute(Kind::nop_expr, type, {value});
}

Value Builder::compute(Kind kind, Type type, const std::vector<Value>& operands) {
  return add(kind, type, operands).result();
}

Op Builder::call(Value callee, std::vector<Value> arguments) {
  Type function = type_of(callee);
  if (function && function.is_pointer()) function = function.pointee();
  if (!function || !function.is_function())
    throw Error("cannot call what is neither a function nor a pointer to one");
  const Attribute::Range parameters = function.parameters();
  const bool takes_more = function.layout().flag(Key::variadic) || function.layout().flag(Key::unprototyped);
  if (arguments.size() < parameters.size() || (arguments.size() > parameters.size() && !takes_more)) {
    throw Error("cannot pass " + std::to_string(arguments.size()) + " arguments for " +
                std::to_string(parameters.size()) + " parameters");
  }
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    if (is_word(type_of(arguments[index])) && is_word(parameters[index].type()))
      arguments[index] = convert(arguments[index], parameters[index].type());
  }
  arguments.insert(arguments.begin(), callee);
  return add(Kind::call_expr, function.returns().is_void() ? Type() : function.returns(), arguments);
}

}  // namespace optree
