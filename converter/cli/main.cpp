// Parses the command line, runs a command and turns its failure into an exit status.
#include <CLI/CLI.hpp>
#include <cerrno>
#include <cstring>

#include "cli/command.h"
#include "exports/exports.h"
#include "model/text.h"
#include "optree/project.h"

namespace optree::cli {

void Arguments::required(const std::string& name, std::string& value, const std::string& help) {
  app_.add_option(name, value, help)->required()->type_name("");
}
void Arguments::required(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  app_.add_option(name, values, help)->required()->type_name("");
}
void Arguments::optional(const std::string& name, std::string& value, const std::string& help) {
  app_.add_option(name, value, help);
}
void Arguments::optional(const std::string& name, unsigned& value, const std::string& help) {
  app_.add_option(name, value, help);
}
void Arguments::filter(const std::string& name, std::string& value, const std::string& help) {
  app_.add_option(name, value, help)->check([](const std::string& given) {
    return given.empty() ? "it needs a name, but its value is empty" : "";
  });
}
void Arguments::flag(const std::string& name, bool& value, const std::string& help) {
  app_.add_flag(name, value, help);
}

std::vector<CommandEntry>& commands() {
  static std::vector<CommandEntry> all;
  return all;
}

Freshness& freshness() {
  static Freshness shared;
  return shared;
}

namespace {
std::optional<Project> project;
}

Project& open_project(const std::vector<std::string>& paths, const std::string& image) {
  return project.emplace(paths, ProjectOptions{.image = image});
}

void output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error(std::string("cannot write to standard output: ") + std::strerror(errno));
  }
}

void complain(std::string_view message) {
  std::string text = "optree: ";
  for (std::size_t end = 0; end != std::string_view::npos; message.remove_prefix(end + 1)) {
    end = message.find('\n');
    text += printable(message.substr(0, end)) + '\n';
  }
  std::fputs(text.c_str(), stderr);
}

namespace {

int run(int argc, char** argv) {
  CLI::App app("Inspects, queries and edits the exports of GCC's optree plugin.", "optree");
  app.set_version_flag("--version",
                       "optree " OPTREE_VERSION " (format version " + std::to_string(format_version) + ")");
  app.footer(
      "Exit status: 0 fine or same; 1 differences, or a tree that breaks the model's rules; 2 could not do "
      "the job.");
  app.require_subcommand(0, 1);
  std::sort(commands().begin(), commands().end(),
            [](const auto& a, const auto& b) { return a.name < b.name; });
  for (const CommandEntry& entry : commands()) {
    Arguments arguments(*app.add_subcommand(entry.name, entry.summary));
    entry.command->declare(arguments);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const bool lacks_command = app.get_subcommands().empty() && argc > 1 && argv[1][0] != '-';
    throw Error((lacks_command ? "there is no command " + in_quotes(argv[1]) : error.what()) +
                "; see --help");
  }
  for (const CommandEntry& entry : commands()) {
    if (!app.got_subcommand(entry.name)) continue;
    const ExitStatus status = entry.command->run();
    if (const std::string note = project ? project->note() : freshness().note(); !note.empty())
      complain(note);
    return status;
  }
  std::fputs(app.help().c_str(), stderr);
  return trouble;
}

}  // namespace
}  // namespace optree::cli

int main(int argc, char** argv) {
  using namespace optree::cli;
  try {
    return run(argc, argv);
  } catch (const optree::Unsound& error) {
    complain(error.what());
    return differences;
  } catch (const std::bad_alloc&) {
    std::fputs("optree: out of memory\n", stderr);
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return trouble;
}
