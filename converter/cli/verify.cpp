#include "cli/command.h"
#include "exports/exports.h"
#include "json/json_text.h"
#include "system/parallel.h"

namespace optree::cli {
namespace {

class Verify : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.paths(paths_);
    arguments.flag("--strict", options_.strict, "Also reject opaque operations");
    arguments.json(as_json_);
  }

  // One broken file does not hide the state of the others.
  ExitStatus run() override {
    const std::vector<std::string> files = find_exports(paths_);
    std::vector<Outcome> outcomes(files.size());
    in_parallel(files.size(), [&](std::size_t index) {
      try {
        load_and_verify(files[index], options_, outcomes[index].findings, &freshness());
      } catch (const Error& error) {
        outcomes[index].error = error.what();
      }
    });
    ExitStatus status = fine;
    for (const Outcome& outcome : outcomes) {
      if (!outcome.error.empty()) complain(outcome.error);
      status = std::max(status, !outcome.error.empty()     ? trouble
                                : outcome.findings.empty() ? fine
                                                           : differences);
    }
    output(as_json_ ? json(files, outcomes) : text(outcomes, status));
    return status;
  }

 private:
  struct Outcome {
    std::vector<Finding> findings;
    std::string error;
  };

  static std::string text(const std::vector<Outcome>& outcomes, ExitStatus status) {
    if (status == fine)
      return std::to_string(outcomes.size()) +
             (outcomes.size() == 1 ? " export is sound\n" : " exports are sound\n");
    std::string lines;
    for (const Outcome& outcome : outcomes) {
      for (const Finding& finding : outcome.findings) lines += finding.text() + '\n';
    }
    return lines;
  }

  static std::string json(const std::vector<std::string>& files, const std::vector<Outcome>& outcomes) {
    JsonText out;
    for (std::size_t index = 0; index < files.size(); ++index) {
      const Outcome& outcome = outcomes[index];
      (out << (index == 0 ? "[" : ",\n") << "{\"path\":").text(files[index]);
      out << ",\"sound\":" << (outcome.error.empty() && outcome.findings.empty() ? "true" : "false");
      if (!outcome.error.empty()) (out << ",\"error\":").text(outcome.error);
      out << ",\"violations\":[";
      for (const Finding& finding : outcome.findings) {
        out << (&finding == outcome.findings.data() ? "" : ",") << "{\"line\":" << finding.line;
        ((out << ",\"source\":").text(finding.source) << ",\"message\":").text(finding.message) << '}';
      }
      out << "]}";
    }
    return std::string(out.view()) + "]\n";
  }

  std::vector<std::string> paths_;
  VerifyOptions options_;
  bool as_json_ = false;
};

const Registration<Verify> registration("verify", "Check the structure, visibility and types of exports");

}  // namespace
}  // namespace optree::cli
