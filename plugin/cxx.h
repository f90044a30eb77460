// What only the C++ front end knows about declarations and types. Call none of this in C.
// None of it makes GCC mangle, instantiate or declare anything.
#pragma once

#include "gcc.h"

namespace optree::plugin {

class Unit;

/// Whether it is, or lies in, a template that is not instantiated.
bool is_template_pattern(tree decl);
/// The classes and functions that specialize a template in full.
std::vector<tree> explicit_specializations(tree pattern);
/// What a block-scope `extern` declaration stands for, or null.
tree namespace_scope_twin(tree decl);
bool is_coroutine_helper(tree decl);
bool is_known_constant(tree variable);
/// GCC calls an inline function external until it decides to emit it.
bool is_really_external(tree decl);
/// The requires-clauses and constraints of a function or template, as one expression or null.
tree constraints_of(tree decl);
/// The function or OVERLOAD in a member's or template's name.
tree function_set_of(tree name);
/// The name as written: "Tag" and "~Tag" where GCC has "__ct" and "__dt".
std::string cxx_name(tree decl);

void add_cxx_global(Unit& unit, AttributeBuilder& attributes, tree decl, tree origin);
/// For a record, enum or typedef: its scope and template arguments.
void add_cxx_type(Unit& unit, AttributeBuilder& attributes, tree type, tree decl);
void add_cxx_class(Unit& unit, AttributeBuilder& attributes, tree type);
void add_cxx_field(AttributeBuilder& attributes, tree field);
void add_cxx_function_type(Unit& unit, AttributeBuilder& attributes, tree type);
/// The enclosing namespace, class or function, and the access of a member.
void add_cxx_scope(Unit& unit, AttributeBuilder& attributes, tree decl);

// cxx_templates.cpp
/// Whether an entity with this TEMPLATE_INFO has template arguments of its own, as a mere member has not.
bool is_instance(tree template_info);
tree innermost_arguments(tree template_info);
void add_template_arguments(Unit& unit, AttributeBuilder& attributes, tree template_info);

// cxx_scopes.cpp
/// A library's own inline namespaces, such as std::__cxx11, are left out of names, as programmers leave them
/// out.
bool is_unspelled_namespace(tree scope);
std::string namespace_name(tree scope);
/// A qualified name without template arguments and parameters.
std::string declaration_text(tree decl);
std::string_view access_of(tree decl);
ListId friends_of(Unit& unit, tree type);
ListId usings_of(Unit& unit, tree type);
/// The value for the unit's Key::namespaces.
ListId list_namespaces(Unit& unit);

// cxx_ordinals.cpp
/// The LAMBDA_EXPR of a closure type, and the declaration within which the ABI counts it; each may be null.
tree lambda_of(tree type);
tree lambda_scope_of(tree type);
/// In the order of their declaration.
std::vector<tree> members_of_namespace(tree scope);

// cxx_exceptions.cpp
void add_exception_specification(Unit& unit, AttributeBuilder& attributes, tree type);
/// The type `declared` of a function, with the `noexcept` that a destructor gets from its class's parts.
TypeId with_implied_noexcept(Unit& unit, tree function, TypeId declared);

// cxx_defaults.cpp
ListId default_argument_indexes(Unit& unit, tree function);

}  // namespace optree::plugin
