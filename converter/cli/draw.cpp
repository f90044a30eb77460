#include "draw/draw.h"

#include <filesystem>

#include "cli/command.h"
#include "io/file_kind.h"
#include "io/output_file.h"
#include "io/output_guard.h"
#include "optree/error.h"

namespace optree::cli {
namespace {

class Draw : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("FILE", paths_,
                       "An export or a raw dump; with --calls or --function, exports or folders of them");
    arguments.optional("-o,--output", output_,
                       "A .dot, .svg, .png or .pdf file; by default DOT goes to standard output");
    arguments.optional("--function", options_.function, "Only this function; with --calls, what it reaches");
    arguments.flag("--hide-types", options_.hide_types, "Leave out the nodes that only describe types");
    arguments.flag("--all", options_.all, "Also what lies in system headers");
    arguments.flag("--calls", draws_calls_, "Draw the call graph");
    arguments.optional("--depth", options_.depth,
                       "With --calls and --function, follow at most this many calls");
    arguments.optional("--limit", options_.limit, "The most boxes to draw (default: 400)");
    arguments.image(image_);
    arguments.json(as_json_);
  }

  ExitStatus run() override {
    const std::string format = chosen_format();
    if (options_.depth != 0 && (!draws_calls_ || options_.function.empty()))
      throw Error("--depth needs --calls and --function");
    const bool is_project = paths_.size() > 1 || std::filesystem::is_directory(paths_[0]) || !image_.empty();
    if (is_project && !draws_calls_ && options_.function.empty())
      throw Error("a folder, several files or --image need --calls or --function");
    for (const std::string& path : paths_) {
      if (output_ != "-" && is_same_file(path, output_))
        throw Error("will not replace " + path + ", which is the input");
    }
    require_room_for(Product::picture, output_);
    std::string note;
    const Picture picture = draws_calls_ ? draw_calls(open_project(paths_, image_), options_)
                            : is_project ? draw_function(open_project(paths_, image_), options_, note)
                                         : draw_file(paths_[0], options_, output_, freshness());
    if (!note.empty()) complain(note);
    write_file(output_, format == "json"  ? as_json(picture)
                        : format == "dot" ? as_dot(picture)
                                          : render(picture, format));
    return fine;
  }

 private:
  std::string chosen_format() const {
    if (as_json_) return "json";
    if (!std::filesystem::path(output_).has_extension()) return "dot";
    if (const auto format = picture_format(output_)) return std::string(*format);
    throw Error(output_ + ": the name of a picture ends in .dot, .svg, .png or .pdf");
  }

  std::vector<std::string> paths_;
  std::string image_;
  std::string output_ = "-";
  DrawOptions options_;
  bool draws_calls_ = false;
  bool as_json_ = false;
};

const Registration<Draw> registration("draw", "Draw an export, a raw dump or a call graph with Graphviz");

}  // namespace
}  // namespace optree::cli
