#include "options.h"

namespace optree::plugin {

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
      require(scope_choice.index_of(value).has_value(), scope_choice.in_words);
      options.scope = static_cast<ExportScope>(scope_choice.index_of(value).value_or(0));
    } else if (key == "stage") {
      require(stage_choice.index_of(value).has_value(), stage_choice.in_words);
      options.original_stage = value == stage_choice.names.back();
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
