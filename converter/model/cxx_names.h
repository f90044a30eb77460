// Qualified names and signatures. They are spelled from the model, not by GCC's printer, which is slow,
// may instantiate templates, and writes a name as the unit first saw it.
#pragma once

#include "model/selection.h"
#include "optree/editor.h"

namespace optree {

/// Sets `qualified_name` and `signature` from scopes, template arguments and parameters.
///
/// On entry, a `distinction` stands for what that entity's own name leaves out. Afterwards, each entity whose
/// name mentions such a one has a `distinction`, which covers the whole name. If two entities of the
/// selection would still be spelled alike, each name ends in " #" and the distinction.
void add_cxx_names(Editor& editor, const Selection& selection);

}  // namespace optree
