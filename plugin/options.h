#pragma once

#include "gcc.h"

namespace optree::plugin {

struct Options {
  std::string out;
  ExportScope scope = ExportScope::project;
  bool original_stage = false;
  bool embed = false;

  std::string_view scope_name() const { return name_of(scope); }
  std::string_view stage_name() const { return stage_choice.names[original_stage ? 1 : 0]; }
};

/// Throws Error for an argument that is unknown or has a bad value.
Options parse_options(const plugin_name_args& plugin);

}  // namespace optree::plugin
