#include "optree/print.h"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "cli/command.h"
#include "exports/exports.h"
#include "optree/print_gcc.h"
#include "print/versions.h"

namespace optree::cli {
namespace {

bool wants_colour(const std::string& choice) {
  if (choice == "always" || choice == "never") return choice == "always";
  if (choice != "auto") throw Error("--color takes auto, always or never");
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && (refusal == nullptr || *refusal == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

class Print : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("FILE", path_,
                       "An export; with --function, also a folder of them; - is standard input");
    arguments.optional("--function", options_.function, "Only the functions with this name");
    arguments.flag("--all", options_.all, "Also what lies in system headers");
    arguments.flag("--gcc", as_gcc_, "The functions in the notation of -fdump-tree-original");
    arguments.flag("--source", options_.source, "Put source lines between the operations");
    arguments.optional("--source-root", options_.source_root,
                       "Where the sources are, if they have moved or a prefix map hides them");
    arguments.image(image_);
    arguments.optional("--color", colour_,
                       "auto (the default: on a terminal, unless NO_COLOR is set), always or never");
  }

  ExitStatus run() override {
    options_.colour = wants_colour(colour_);
    if (as_gcc_ && options_.source) throw Error("--source does not go with --gcc");
    if (!options_.source_root.empty() && !options_.source) throw Error("--source-root needs --source");
    if (std::filesystem::is_directory(path_) || !image_.empty()) return print_from_project(), fine;
    Module module = load_sound(path_, &freshness());
    if (as_gcc_) return print_gcc(std::move(module), options_, output), fine;
    note_changed(print(module, options_, output), freshness().note());
    return fine;
  }

 private:
  void print_from_project() const {
    if (options_.function.empty()) throw Error("a folder or --image needs --function");
    Project& project = open_project({path_}, image_);
    const auto print_as_gcc = [](const Module& module, const PrintOptions& options, const auto& sink) {
      return print_gcc(parse(serialize(module)), options, sink), std::string();
    };
    const std::string changed =
        print_versions(project, options_, output, as_gcc_ ? UnitPrinter(print_as_gcc) : UnitPrinter());
    note_changed(changed, project.note());
  }

  static void note_changed(const std::string& source, const std::string& other_note) {
    if (!source.empty() && other_note.empty())
      complain("note: " + source + " has changed since the export, so its lines are left out");
  }

  std::string path_;
  std::string image_;
  bool as_gcc_ = false;
  std::string colour_ = "auto";
  PrintOptions options_;
};

const Registration<Print> registration("print", "Show an export as a readable tree");

}  // namespace
}  // namespace optree::cli
