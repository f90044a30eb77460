#include "cli/command.h"
#include "exports/exports.h"
#include "io/output_guard.h"

namespace optree::cli {
namespace {

class Convert : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.file(input_);
    arguments.required("-o,--output", output_, "The file to write; .zst compresses, - is standard output");
  }

  ExitStatus run() override {
    const Module module = load_sound(input_, &freshness());
    require_not_source(module, output_);
    save(module, output_);
    return fine;
  }

 private:
  std::string input_;
  std::string output_;
};

const Registration<Convert> registration("convert", "Load an export and save it, plain or compressed");

}  // namespace
}  // namespace optree::cli
