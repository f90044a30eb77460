#include "optree/print.h"

#include "cli/command.h"
#include "io/exports.h"

namespace optree::cli {
namespace {

class Print : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.file(path_);
    arguments.optional("--function", options_.function, "Only the functions with this name");
    arguments.flag("--all", options_.all, "Also what lies in system headers");
  }

  ExitStatus run() override {
    print(load_sound(path_), options_, output);
    return fine;
  }

 private:
  std::string path_;
  PrintOptions options_;
};

const Registration<Print> registration("print", "Show an export as a readable tree");

}  // namespace
}  // namespace optree::cli
