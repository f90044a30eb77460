#include "project/compiler_log.h"

#include <sstream>

namespace optree {

// -H prints dots and a path for each header, with "!" for a precompiled one that is used and "x" for one that
// is not. The main file follows a "!". At the end, under a heading, come the headers that have no guard.
CompilerLog read_compiler_log(const std::string& text, const std::filesystem::path& directory) {
  CompilerLog log;
  Words kept;
  std::error_code ignored;
  bool is_past_heading = false;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t space = line.find_first_not_of(".!x");
    if (space != 0 && space != std::string::npos && line[space] == ' ') {
      if (line[space - 1] != '!') continue;
      log.precompiled_headers.push_back(line.substr(space + 1));
      if (lines.peek() == ' ') std::getline(lines, line);
    } else if (!std::filesystem::is_regular_file(directory / line, ignored)) {
      kept.push_back(line);
    } else if (!is_past_heading && !kept.empty()) {
      kept.pop_back();
      is_past_heading = true;
    }
  }
  for (const std::string& line : kept) log.diagnostics += line + '\n';
  return log;
}

}  // namespace optree
