#include "builds/export_build.h"
#include "cli/plugin_arguments.h"
#include "tracer/image.h"

namespace optree::cli {
namespace {

void show_progress(const UnitOutcome& unit, std::size_t done, std::size_t total) {
  std::string text = '[' + std::to_string(done) + '/' + std::to_string(total) + "] " + unit.source;
  if (unit.status == UnitOutcome::Status::failed) text += " failed";
  text += '\n' + unit.diagnostics;
  if (text.ends_with('\n')) text.pop_back();
  complain(text);
}

class ExportBuild : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("-p,--build", request_.build, "A compile_commands.json, or the folder that holds it");
    arguments.required("-o,--output", request_.folder, "The folder for the exports");
    arguments.optional("-j,--jobs", request_.jobs, "Compilers to run at once; by default one for each core");
    declare_scope_and_stage(arguments, request_.plugin);
    arguments.flag("--syntax-only", request_.syntax_only,
                   "Generate no code: faster, but symbols are missing");
    arguments.optional("--plugin", plugin_, "Another optree.so, for a build with another GCC");
    arguments.json(as_json_);
  }

  ExitStatus run() override {
    request_.plugin.plugin = find_plugin(plugin_);
    request_.tracer = tracer_image();
    const BuildReport report = export_build(request_, show_progress);
    if (const std::string notes = report.notes(); !notes.empty()) complain(notes.substr(0, notes.size() - 1));
    output(as_json_ ? report.json() : report.text());
    return report.count(UnitOutcome::Status::failed) == 0 ? fine : trouble;
  }

 private:
  BuildRequest request_;
  std::string plugin_;
  bool as_json_ = false;
};

const Registration<ExportBuild> registration("export", "Export each unit of a compile_commands.json");

}  // namespace
}  // namespace optree::cli
