#include "cli/plugin_arguments.h"

namespace optree::cli {
namespace {

class PrintFlags : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.optional("-o,--out", request_.out, "Where exports go: a file, DIR/ or -");
    declare_scope_and_stage(arguments, request_);
    arguments.flag("--embed", request_.embed, "Also store each export in its object file");
  }

  ExitStatus run() override {
    request_.plugin = find_plugin("");
    output(join_command(request_.flags()) + '\n');
    return fine;
  }

 private:
  PluginRequest request_;
};

const Registration<PrintFlags> registration("flags", "Print the compiler flags that load the plugin");

}  // namespace
}  // namespace optree::cli
