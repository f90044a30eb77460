#include "diagnostics/excerpt.h"

#include <fmt/core.h>

#include <algorithm>
#include <clocale>
#include <cwchar>
#include <set>

#include "model/text.h"

namespace optree {
namespace {

constexpr std::size_t tab_stop = 8;
/// Of a longer line, this many bytes on either side of the place are shown.
constexpr std::size_t reach = 120;

/// The columns that a printable UTF-8 character takes, whatever the program's locale is.
std::size_t width_of(std::string_view character) {
  if (character.size() == 1) return 1;
  wchar_t code = static_cast<unsigned char>(character[0]) & (0x7f >> character.size());
  for (const char byte : character.substr(1)) code = code << 6 | (byte & 0x3f);
  static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t own = ::uselocale(utf8);
  const int width = ::wcwidth(code);
  ::uselocale(own);
  return width < 0 ? 1 : width;
}

/// What is marked on one line, as indexes of bytes. The range is empty if `first` is past `last`.
struct Marks {
  std::size_t first = std::string_view::npos;
  std::size_t last = 0;
  std::size_t caret = std::string_view::npos;
};

Marks marks_on(std::string_view line, std::uint32_t number, const Location& location) {
  Marks marks;
  if (number == location.caret.line) marks.caret = std::size_t{location.caret.column} - 1;
  if (location.has_range() && location.start.line <= number && number <= location.finish.line) {
    marks.first = number == location.start.line ? std::size_t{location.start.column} - 1
                                                : line.find_first_not_of(" \t");
    marks.last = number == location.finish.line ? std::size_t{location.finish.column} - 1
                                                : line.find_last_not_of(" \t");
  }
  return marks;
}

std::string marked_line(std::string_view line, std::uint32_t number, const Marks& marks, std::size_t margin) {
  const std::size_t focus = marks.caret < line.size()   ? marks.caret
                            : marks.first < line.size() ? marks.first
                                                        : 0;
  std::size_t at = line.size() > 2 * reach && focus > reach ? focus - reach : 0;
  while (at > 0 && (line[at] & 0xc0) == 0x80) --at;
  const std::size_t end = std::min(line.size(), at + 2 * reach);
  std::string text = at > 0 ? "..." : "";
  std::string under(text.size(), ' ');
  while (at < end) {
    const std::string_view character =
        line.substr(at, std::max<std::size_t>(utf8_length(line.substr(at)), 1));
    const std::string shown =
        character == "\t" ? std::string(tab_stop - under.size() % tab_stop, ' ') : printable(character);
    const std::size_t width = shown == character ? width_of(character) : shown.size();
    const bool has_caret = at <= marks.caret && marks.caret < at + character.size();
    const bool in_range = marks.first < at + character.size() && at <= marks.last;
    text += shown;
    under.append(width, in_range || has_caret ? '~' : ' ');
    if (has_caret && width > 0) under[under.size() - width] = '^';
    at += character.size();
  }
  if (marks.caret == line.size()) under += '^';
  under.erase(under.find_last_not_of(' ') + 1);
  std::string out = fmt::format("{:>{}} | {}{}\n", number, margin, text, at < line.size() ? "..." : "");
  return under.empty() ? out : out + fmt::format("{:>{}} | {}\n", "", margin, under);
}

}  // namespace

std::string excerpt(SourceLines& sources, const Location& location) {
  if (!sources.line(location.file, location.caret.line)) return {};
  std::set<std::uint32_t> numbers = {location.caret.line};
  for (const std::uint32_t number : {location.start.line, location.finish.line}) {
    if (sources.line(location.file, number)) numbers.insert(number);
  }
  const std::size_t margin = std::max<std::size_t>(5, std::to_string(*numbers.rbegin()).size());
  const auto show = [&](std::uint32_t number) {
    const std::string_view line = *sources.line(location.file, number);
    return marked_line(line, number, marks_on(line, number, location), margin);
  };
  std::string out;
  std::uint32_t next = *numbers.begin();
  for (const std::uint32_t number : numbers) {
    // The dots would take as much room as a single line that they stand for.
    if (number > next) out += number == next + 1 ? show(next) : std::string(margin + 1, '.') + '\n';
    out += show(number);
    next = number + 1;
  }
  return out;
}

}  // namespace optree
