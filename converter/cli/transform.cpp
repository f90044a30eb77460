#include <cstdio>

#include "cli/command.h"
#include "exports/exports.h"
#include "io/output_guard.h"
#include "passes/report.h"

namespace optree::cli {
namespace {

class Transform : public Command {
 public:
  void declare(Arguments& arguments) override {
    std::string names;
    for (const Pass& pass : all_passes()) names.append(pass.name).append(", ");
    arguments.file(input_);
    arguments.optional("--passes", passes_,
                       "In order, with commas between: " + names + "or all (the default)");
    arguments.required("-o,--output", output_, "The file to write; .zst compresses, - is standard output");
    arguments.flag("--list", lists_changes_, "Report each change with its place in the source");
    arguments.json(as_json_);
  }

  ExitStatus run() override {
    const std::vector<Pass> passes = passes_named(passes_);
    Module module = load_sound(input_, &freshness());
    require_not_source(module, output_);
    const PassReport report(module, passes);
    save(module, output_);
    const std::string text = as_json_ ? report.json(lists_changes_) : report.text(lists_changes_);
    output_ == "-" ? void(std::fputs(text.c_str(), stderr)) : output(text);
    return fine;
  }

 private:
  std::string input_;
  std::string output_;
  std::string passes_ = "all";
  bool lists_changes_ = false;
  bool as_json_ = false;
};

const Registration<Transform> registration("transform",
                                           "Run passes on an export and report what they changed");

}  // namespace
}  // namespace optree::cli
