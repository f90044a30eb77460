#include "io/export_head.h"

#include "io/file_kind.h"
#include "io/input_file.h"
#include "optree/error.h"

namespace optree {

std::string_view export_head(std::string_view start) {
  const std::size_t end =
      start.starts_with(export_opening) ? start.find(",\n\"definitions\":") : std::string_view::npos;
  return end == std::string_view::npos ? std::string_view() : start.substr(0, end);
}

std::string read_export_head(const std::string& path) {
  if (!has_content(path)) return {};
  try {
    InputFile file(path);
    std::string start(file.read());
    while (start.starts_with(export_opening) && export_head(start).empty() && start.size() < longest_head) {
      const std::string_view piece = file.read();
      if (piece.empty()) break;
      start += piece;
    }
    return std::string(export_head(start));
  } catch (const Error&) {
    return {};
  }
}

}  // namespace optree
