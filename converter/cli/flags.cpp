#include "cli/plugin_arguments.h"
#include "io/file_kind.h"

namespace optree::cli {
namespace {

/// As a file, it would keep only the last unit of a build.
bool is_new_folder(const std::string& out) {
  return !out.empty() && out != "-" && !out.ends_with('/') && !may_name_export(out) &&
         !std::filesystem::exists(out);
}

class PrintFlags : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.optional("-o,--out", request_.out,
                       "Where exports go: a folder, or for one unit a .json or .zst file or -");
    declare_scope_and_stage(arguments, request_);
    arguments.flag("--embed", request_.embed, "Also store each export in its object file");
  }

  ExitStatus run() override {
    request_.plugin = find_plugin("");
    if (is_new_folder(request_.out)) request_.out += '/';
    output(join_command(request_.flags()) + '\n');
    return fine;
  }

 private:
  PluginRequest request_;
};

const Registration<PrintFlags> registration("flags", "Print the compiler flags that load the plugin");

}  // namespace
}  // namespace optree::cli
