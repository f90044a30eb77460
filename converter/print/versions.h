#pragma once

#include "optree/print.h"
#include "optree/project.h"

namespace optree {

using TextSink = std::function<void(std::string_view)>;
/// Like print().
using UnitPrinter = std::function<std::string(const Module&, const PrintOptions&, const TextSink&)>;

/// Prints each version of each function that `options.function` names, after a line with its export. Returns
/// what print() does. With no `print_unit`, that is what prints.
std::string print_versions(Project& project, const PrintOptions& options, const TextSink& sink,
                           const UnitPrinter& print_unit = {});

}  // namespace optree
