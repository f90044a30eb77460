// Keeps a mistyped output path from destroying a file that is not ours. Each function throws Error.
#pragma once

#include <string>

#include "optree/module.h"

namespace optree {

enum class Product { exported_tree, emitted_c, picture };

/// A file may be replaced only if its name or its beginning shows it to be such a product. The name of a C
/// file shows nothing.
void require_room_for(Product product, const std::string& path);
/// `path` must not be one of the files that the module was compiled from.
void require_not_source(const Module& module, const std::string& path);

}  // namespace optree
