#include "builds/extract.h"

#include <fmt/core.h>

#include <optional>
#include <unordered_set>

#include "builds/folder.h"
#include "io/export_head.h"
#include "io/file_kind.h"
#include "io/output_file.h"
#include "json/json_text.h"
#include "model/text.h"
#include "optree/error.h"
#include "system/binary.h"

namespace optree {
namespace {

namespace fs = std::filesystem;

/// Good enough for a file name, and spares parsing the export: the writer puts the unit's source first.
std::string_view source_in(std::string_view start, const Frame& frame) {
  constexpr std::string_view key = R"("source":")";
  if (!start.starts_with(export_opening)) throw Error(frame.place + ": not an export");
  const std::size_t at = start.find(key);
  if (at == std::string_view::npos) return {};
  start.remove_prefix(at + key.size());
  return start.substr(0, start.find(R"(",)"));
}

std::string write_export(const Frame& frame, const ExportFolder& folder, UniqueNames& names,
                         const std::string& tag, const std::function<void(std::string_view)>& check_head) {
  std::string path;
  std::string start;
  std::optional<OutputFile> file;
  unpack_frame(frame, [&](std::string_view piece) {
    if (!file) {
      path = folder.file(names.add(source_in(piece, frame), tag).append(export_ending));
      // An OutputFile would follow a link out of the folder.
      if (fs::is_symlink(path)) fs::remove(path);
      file.emplace(path);
    }
    if (export_head(start).empty() && start.size() < longest_head) start += piece;
    file->write(piece);
  });
  if (!file) throw Error(frame.place + ": not an export");
  check_head(export_head(start));
  file->commit();
  return path;
}

/// Removes what an earlier version of the same binaries held.
void remove_outdated(const ExportFolder& folder, const std::unordered_set<std::string>& tags,
                     const std::vector<std::string>& exports) {
  const std::unordered_set<std::string> current(exports.begin(), exports.end());
  for (const std::string& name : folder.export_names()) {
    if (current.contains(folder.file(name))) continue;
    const std::string stem = name.substr(0, name.size() - export_ending.size());
    if (tags.contains(stem.substr(stem.rfind('-') + 1))) fs::remove(folder.absolute() / name);
  }
}

std::string why_empty(const Binary& binary, const std::string& path) {
  return printable(path) + " holds no export: compile with -fplugin-arg-optree-embed" +
         (binary.is_linked
              ? ". An -flto link drops exports, and so does strip; extract the objects and archives"
              : "");
}

}  // namespace

Extraction extract(std::span<const std::string> binaries, const std::string& folder_path,
                   Freshness& freshness) {
  Extraction result;
  std::optional<ExportFolder> folder;
  UniqueNames names;
  std::unordered_set<std::string> seen;
  for (const std::string& path : binaries) {
    const Binary binary = read_binary(path);
    const std::vector<Frame> frames = binary.frames();
    result.has_linked_input |= binary.is_linked;
    if (frames.empty()) {
      result.notes.push_back(why_empty(binary, path));
      continue;
    }
    if (!folder) folder.emplace(folder_path);
    const std::string tag = folder->tag_of(fs::absolute(path));
    for (const Frame& frame : frames) {
      if (seen.emplace(frame.bytes).second)
        result.exports.push_back(write_export(frame, *folder, names, tag, [&](std::string_view head) {
          freshness.check_embedded(head, path);
        }));
    }
  }
  if (!folder) {
    std::string causes;
    for (const std::string& note : result.notes) causes += (causes.empty() ? "" : "\n") + note;
    throw Error(causes);
  }
  std::unordered_set<std::string> tags;
  for (const std::string& path : binaries)
    tags.insert({folder->tag_of(fs::absolute(path)), folder->tag_of(fs::absolute(path), format_1_digest)});
  remove_outdated(*folder, tags, result.exports);
  return result;
}

std::string Extraction::text() const {
  return fmt::format("{} export{} extracted{}\n", exports.size(), exports.size() == 1 ? "" : "s",
                     has_linked_input ? " (a linked file lacks any unit that was compiled with -flto)" : "");
}

std::string Extraction::json() const {
  JsonText out;
  out << R"({"exports":[)";
  for (const std::string& path : exports) (out << (&path == exports.data() ? "" : ",\n")).text(path);
  return std::string(out.view()) + "]}\n";
}

}  // namespace optree
