#include "optree/compare.h"

#include "cli/command.h"
#include "exports/exports.h"
#include "optree/raw_dump.h"

namespace optree::cli {
namespace {

class Compare : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("EXPORT", export_path_, "An export; - is standard input");
    arguments.required("DUMP", dump_path_, "What -fdump-tree-original or -fdump-tree-original-raw wrote");
    arguments.json(as_json_);
  }

  ExitStatus run() override {
    Module module = load_sound(export_path_, &freshness());
    const Comparison comparison = compare(std::move(module), read_dump_file(dump_path_), dump_path_);
    output(as_json_ ? report_json(comparison) : report_text(comparison, dump_path_));
    return comparison.findings.empty() ? fine : differences;
  }

 private:
  std::string export_path_;
  std::string dump_path_;
  bool as_json_ = false;
};

const Registration<Compare> registration("compare", "Check an export against GCC's own dump");

}  // namespace
}  // namespace optree::cli
