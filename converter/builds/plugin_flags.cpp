#include "builds/plugin_flags.h"

#include "io/plugin_options.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {

namespace fs = std::filesystem;

Words PluginRequest::flags() const {
  const auto require = [](const std::string& option, const std::string& value, const auto& choice) {
    if (!value.empty() && !choice.index_of(value))
      throw Error(option + " takes " + choice.in_words + ", not " + in_quotes(value));
  };
  require("--scope", scope, scope_choice);
  require("--stage", stage, stage_choice);
  // GCC calls a plugin by the name of its file.
  if (plugin.stem().string().find('-') != std::string::npos)
    throw Error(printable(plugin.string()) +
                ": GCC cannot pass options to a plugin with a hyphen in its name; rename it");
  const std::string option = "-fplugin-arg-" + plugin.stem().string() + '-';
  Words words = {"-fplugin=" + plugin.string()};
  // A build runs the compiler in many folders.
  if (!out.empty()) words.push_back(option + "out=" + (out == "-" ? out : fs::absolute(out).string()));
  if (!scope.empty()) words.push_back(option + "scope=" + scope);
  if (!stage.empty()) words.push_back(option + "stage=" + stage);
  if (embed) words.push_back(option + "embed");
  return words;
}

fs::path find_plugin(const std::string& given) {
  if (!given.empty()) {
    if (!fs::is_regular_file(given)) throw Error("there is no plugin at " + printable(given));
    return fs::absolute(given);
  }
  const fs::path home = fs::canonical("/proc/self/exe").parent_path();
  const fs::path built = home / "optree.so";
  const fs::path installed = (home / OPTREE_PLUGIN_FROM_COMMAND).lexically_normal();
  for (const fs::path& plugin : {built, installed}) {
    if (fs::is_regular_file(plugin)) return plugin;
  }
  throw Error("there is no plugin at " + printable(built.string()) + " or " + printable(installed.string()) +
              "; building it takes GCC's plugin headers");
}

}  // namespace optree
