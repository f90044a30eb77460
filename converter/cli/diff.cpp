#include "cli/command.h"
#include "diff/report.h"

namespace optree::cli {
namespace {

class Diff : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("OLD", old_path_, "An export, or a folder of them; - is standard input");
    arguments.required("NEW", new_path_, "The same for the other version");
    arguments.flag("--all", all_, "Also what lies in system headers");
    arguments.optional("--details", details_, "The most lines on what changed in each (default: 10)");
    arguments.json(as_json_);
  }

  ExitStatus run() override {
    const std::vector<Difference> found = diff(old_path_, new_path_, {all_, details_});
    output(as_json_ ? as_json(found) : as_text(found));
    return found.empty() ? fine : differences;
  }

 private:
  std::string old_path_;
  std::string new_path_;
  bool all_ = false;
  unsigned details_ = 10;
  bool as_json_ = false;
};

const Registration<Diff> registration("diff", "Show the functions, variables and types that changed");

}  // namespace
}  // namespace optree::cli
