#pragma once

#include "gcc.h"

namespace optree::plugin {

class Unit;

/// The value for Key::attributes of a DECL_ATTRIBUTES or TYPE_ATTRIBUTES list; none if it is empty.
ListId gcc_attributes(Unit& unit, tree list);

/// A STRING_CST's bytes, without one terminating NUL.
std::string_view string_text(tree string);

}  // namespace optree::plugin
