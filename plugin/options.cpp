#include "options.h"

namespace optree::plugin {
namespace {

constexpr std::array<std::string_view, 3> scope_names = {"used", "project", "all"};

}  // namespace

std::string_view Options::scope_name() const { return scope_names[static_cast<std::size_t>(scope)]; }

Options parse_options(const plugin_name_args& plugin) {
  Options options;
  for (const plugin_argument& argument : std::span(plugin.argv, plugin.argc)) {
    const std::string key = argument.key;
    const std::string value = argument.value != nullptr ? argument.value : "";
    const auto require = [&](bool holds, const char* expected) {
      if (!holds) throw Error("option '" + key + "' takes " + expected + ", not '" + value + "'");
    };
    if (key == "out") {
      require(!value.empty(), "a file, a folder or -");
      options.out = value;
    } else if (key == "scope") {
      const auto* found = std::find(scope_names.begin(), scope_names.end(), value);
      require(found != scope_names.end(), "project, used or all");
      options.scope = static_cast<Scope>(found - scope_names.begin());
    } else if (key == "stage") {
      require(value == "pre-genericize" || value == "original", "pre-genericize or original");
      options.original_stage = value == "original";
    } else if (key == "embed") {
      require(value.empty(), "no value");
      options.embed = true;
    } else {
      throw Error("unknown option '" + key + "'; the options are out, scope, stage and embed");
    }
  }
  return options;
}

}  // namespace optree::plugin
