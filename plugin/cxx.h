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
/// The value for Key::template_arguments of an entity with this TEMPLATE_INFO; none for a mere member of one.
ListId template_arguments(Unit& unit, tree template_info);

/// Adds `qualified_name` and `signature`, which it spells from the attributes above.
void add_qualified_names(Editor& editor, const Selection& selection);

}  // namespace optree::plugin
