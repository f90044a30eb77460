#include "optree/emit_c.h"

#include "cli/command.h"
#include "exports/exports.h"
#include "io/output_file.h"
#include "io/output_guard.h"

namespace optree::cli {
namespace {

class EmitC : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.file(input_);
    arguments.optional("-o,--output", output_, "The C file to write; by default standard output");
    arguments.flag("--line-directives", options_.line_directives, "Point back to the source with #line");
  }

  ExitStatus run() override {
    const Module module = load_sound(input_, &freshness());
    require_not_source(module, output_);
    require_room_for(Product::emitted_c, output_);
    write_file(output_, emit_c(module, options_));
    return fine;
  }

 private:
  std::string input_;
  std::string output_ = "-";
  EmitOptions options_;
};

const Registration<EmitC> registration("emit-c", "Write C that behaves as the exported source did");

}  // namespace
}  // namespace optree::cli
