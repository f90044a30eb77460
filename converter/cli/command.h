// A subcommand. Each registers itself with a Registration.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {
class App;
}

namespace optree {
class Freshness;
class Project;
}  // namespace optree

namespace optree::cli {

enum ExitStatus { fine = 0, differences = 1, trouble = 2 };

/// CLI11, behind an interface that spares each command its large header.
/// A name with dashes is an option, and one without is a positional argument.
class Arguments {
 public:
  explicit Arguments(CLI::App& app) : app_(app) {}

  void required(const std::string& name, std::string& value, const std::string& help);
  void required(const std::string& name, std::vector<std::string>& values, const std::string& help);
  void optional(const std::string& name, std::string& value, const std::string& help);
  void optional(const std::string& name, unsigned& value, const std::string& help);
  /// An option that narrows an answer. An empty value, as from an unset shell variable, is refused.
  void filter(const std::string& name, std::string& value, const std::string& help);
  void flag(const std::string& name, bool& value, const std::string& help);

  // Those that many commands share.
  void file(std::string& path) { required("FILE", path, "An export; - is standard input"); }
  void paths(std::vector<std::string>& paths) {
    required("PATH", paths, "Exports, or folders of them; - is standard input");
  }
  void image(std::string& path) { filter("--image", path, "Only the code in this executable or library"); }
  void json(bool& value) { flag("--json", value, "Write the report as JSON"); }

 private:
  CLI::App& app_;
};

class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Arguments& arguments) = 0;
  /// An exception is reported: Unsound ends with `differences`, and any other with `trouble`.
  virtual ExitStatus run() = 0;
};

struct CommandEntry {
  std::string name;
  std::string summary;
  std::unique_ptr<Command> command;
};

std::vector<CommandEntry>& commands();

template <typename Kind>
struct Registration {
  Registration(const char* name, const char* summary) {
    commands().push_back({name, summary, std::make_unique<Kind>()});
  }
};

/// What all commands load through. Its note is printed when the command ends.
Freshness& freshness();

/// Opens the project that a command asks about. Its note is printed when the command ends.
Project& open_project(const std::vector<std::string>& paths, const std::string& image = {});

/// Writes to standard output. Throws Error if that fails.
void output(std::string_view text);
/// Writes "optree: message" to standard error.
void complain(std::string_view message);

}  // namespace optree::cli
