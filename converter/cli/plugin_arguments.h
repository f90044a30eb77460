#pragma once

#include "builds/plugin_flags.h"
#include "cli/command.h"

namespace optree::cli {

/// The options that `export` and `flags` hand on to the plugin.
inline void declare_scope_and_stage(Arguments& arguments, PluginRequest& request) {
  arguments.optional("--scope", request.scope, "project (the default), used or all");
  arguments.optional("--stage", request.stage, "pre-genericize (the default) or original");
}

}  // namespace optree::cli
