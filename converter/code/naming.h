// What to call a unit's functions, variables and types.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "optree/module.h"

namespace optree {

/// In C++, a function's signature. A library built-in such as `__builtin_memcpy` has the library's name.
std::string display_name(Value declaration);
/// Whether GCC adds a parameter of this name to constructors and destructors.
inline bool is_hidden_parameter(std::string_view name) { return name == "__in_chrg" || name == "__vtt_parm"; }

std::string_view qualified_name(Type type);
/// An enumerator's name with the scopes that C++ needs for it.
std::string qualified_enumerator(Type enumeration, std::string_view name);
/// `struct`, `class`, `union` or `enum` for a type of that very kind; otherwise empty.
std::string_view keyword_of(Type type);
/// False for types that GCC makes for itself, and for those that are only derived from others.
bool is_declared_type(Type type);
/// By the index of each type, whether it is declared inside a function.
std::vector<bool> local_types(const Module& module);
/// By the index of each record and enum without a name, the name of its typedef. Empty for other types.
std::vector<std::string_view> typedef_names(const Module& module);

}  // namespace optree
