#pragma once

#include "gcc.h"

namespace optree::plugin {

enum class Scope { used, project, all };

struct Options {
  std::string out;
  Scope scope = Scope::project;
  bool original_stage = false;
  bool embed = false;

  std::string_view scope_name() const;
  std::string_view stage_name() const { return stage_choice.names[original_stage ? 1 : 0]; }
};

/// Throws Error for an argument that is unknown or has a bad value.
Options parse_options(const plugin_name_args& plugin);

}  // namespace optree::plugin
