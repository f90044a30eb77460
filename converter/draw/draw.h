// The three things that can be drawn. Each throws Error for a graph with more boxes than the limit.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "draw/picture.h"
#include "exports/freshness.h"
#include "optree/project.h"

namespace optree {

struct DrawOptions {
  std::string function;  ///< If set, only this function; in a call graph, what it reaches.
  bool hide_types = false;
  bool all = false;    ///< Also what lies in system headers.
  unsigned depth = 0;  ///< How many calls away from `function` a call graph goes; 0 is no limit.
  unsigned limit = 400;
};

Picture draw_module(const Module& module, const DrawOptions& options);
/// `name` is for messages.
Picture draw_raw_dump(std::string_view text, const std::string& name, const DrawOptions& options);
/// The first version of the function that `options` names. Sets `note` if units have further ones.
Picture draw_function(Project& project, const DrawOptions& options, std::string& note);
Picture draw_calls(Project& project, const DrawOptions& options);
/// Draws an export or a raw dump, whichever the file holds. `output` must not be one of its sources.
Picture draw_file(const std::string& path, const DrawOptions& options, const std::string& output,
                  Freshness& freshness);

/// Throws Error, with `hint` on how to get fewer, if there are more boxes than the limit.
void require_readable(std::size_t boxes, const DrawOptions& options, std::string_view hint);
/// For a picture of code.
std::string_view narrowing_hint(const DrawOptions& options);

}  // namespace optree
