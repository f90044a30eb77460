#include "builds/extract.h"

#include "cli/command.h"

namespace optree::cli {
namespace {

class Extract : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("BINARY", binaries_, "Objects, archives, shared libraries or executables");
    arguments.required("-o,--output", folder_, "The folder for the exports");
    arguments.json(as_json_);
  }

  ExitStatus run() override {
    const Extraction extraction = extract(binaries_, folder_, freshness());
    for (const std::string& note : extraction.notes) complain(note);
    output(as_json_ ? extraction.json() : extraction.text());
    return fine;
  }

 private:
  std::vector<std::string> binaries_;
  std::string folder_;
  bool as_json_ = false;
};

const Registration<Extract> registration("extract", "Take embedded exports out of binaries");

}  // namespace
}  // namespace optree::cli
