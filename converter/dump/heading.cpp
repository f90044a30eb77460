#include "dump/heading.h"

#include <algorithm>

#include "io/input_file.h"

namespace optree {
namespace dump {

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view without_trailing_blanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::optional<DumpHeading> parse_heading(std::string_view line, std::uint32_t number) {
  line = without_trailing_blanks(line);
  if (!line.starts_with(heading_start) || !line.ends_with(')')) return std::nullopt;
  line.remove_prefix(heading_start.size());
  const std::size_t open = line.rfind(" (");
  if (open == std::string_view::npos) return std::nullopt;
  const std::string_view symbol = line.substr(open + 2, line.size() - open - 3);
  return DumpHeading{line.substr(0, open), symbol == "null" ? std::string_view() : symbol, number};
}

std::vector<DumpedFunction> list_functions(std::string_view text, bool is_raw, const std::string& name) {
  std::vector<DumpedFunction> functions;
  if (is_raw) {
    read_raw_dump(text, name, [&](const RawFunction& function) {
      functions.push_back({function.heading, function.text, function.body().line});
    });
    return functions;
  }
  for (std::uint32_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (const auto heading = line.starts_with(';') ? parse_heading(line, number) : std::nullopt) {
      if (text.starts_with(";; enabled by")) take_line(text), ++number;
      functions.push_back({*heading, text.substr(0, 0), number + 1});
    } else if (!functions.empty()) {
      functions.back().body = {functions.back().body.data(), text.data()};
    }
  }
  return functions;
}

}  // namespace dump

std::string read_dump_file(const std::string& path) {
  std::string text = read_file(path);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  // Only the first line tells: a later carriage return may be part of a string.
  const std::size_t first_end = text.find('\n');
  if (first_end == std::string::npos || first_end == 0 || text[first_end - 1] != '\r') return text;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (text[index] != '\r' || text[index + 1] != '\n') text[kept++] = text[index];
  }
  text.resize(kept);
  return text;
}

}  // namespace optree
