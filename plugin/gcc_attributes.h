#pragma once

#include "gcc.h"

namespace optree::plugin {

class Unit;

/// The value for Key::attributes of a DECL_ATTRIBUTES or TYPE_ATTRIBUTES list; none if it is empty.
ListId gcc_attributes(Unit& unit, tree list);

/// The same for a declaration, record or enum, with the attributes that GCC keeps only as flags.
ListId attributes_of(Unit& unit, tree subject);
bool has_attributes(tree subject);
/// Without GCC's notes to itself, whose names no source can spell.
ListId written_attributes_of(Unit& unit, tree subject);
/// The strings of a C++ declaration's or type's `abi_tag`, without those that it inherits.
std::vector<tree> written_abi_tags(tree subject);

/// A STRING_CST's bytes, without one terminating NUL.
std::string_view string_text(tree string);

}  // namespace optree::plugin
