#include "provenance.h"

namespace optree::plugin {
namespace {

/// The files that the line table names, each once and the main source first.
std::vector<const char*> files_read() {
  std::vector<const char*> files;
  std::unordered_set<std::string_view> seen;
  for (unsigned index = 0; index < LINEMAPS_ORDINARY_USED(line_table); ++index) {
    const line_map_ordinary* map = LINEMAPS_ORDINARY_MAP_AT(line_table, index);
    // The lines of a file that `#line` names are shown too. A stream has other content for each reader.
    if (map->reason != LC_LEAVE && map->to_file != nullptr && seen.insert(map->to_file).second &&
        !descriptor_named(map->to_file) && std::string_view(map->to_file) != "/dev/stdin")
      files.push_back(map->to_file);
  }
  return files;
}

bool is_mapped(const std::string& path) { return remap_debug_filename(path.c_str()) != path.c_str(); }

}  // namespace

Provenance::Provenance(Invocation invocation, std::string export_folder)
    : invocation_(std::move(invocation)), export_folder_(std::move(export_folder)) {}

std::string Provenance::map(const std::string& path) {
  is_mapped_ |= is_mapped(path);
  return mapped(path);
}

ListId Provenance::list_sources(Editor& editor) {
  AttributeBuilder list(editor);
  AttributeBuilder source(editor);
  for (const std::string path : files_read()) {
    const std::optional<FileDigest> digest = digest_with_time(path);
    if (!digest) continue;
    // GCC may have read other bytes than those that are there now.
    const bool changed_meanwhile =
        digest->changed > start_ && digest->changed <= std::chrono::system_clock::now();
    if (!changed_meanwhile) source.text(Key::hash, digest->digits);
    source.flag(Key::mapped, is_mapped(path)).text(Key::path, map(path));
    list.id(Key::sources, source.finish_record());
  }
  return list.finish_list();
}

void Provenance::add_to(Editor& editor, bool is_embedded) {
  AttributeBuilder record(editor);
  if (invocation_.reads_sources && !sources_) sources_ = list_sources(editor);
  const bool names_places = invocation_.reads_sources || !is_embedded;
  // With -g, preprocessed text names the folder in which it was made.
  const std::string folder = get_src_pwd();
  if (names_places || folder != getpwd()) record.text(Key::folder, map(folder));
  if (names_places && !invocation_.output.empty())
    record.text(invocation_.goal == Invocation::Goal::object ? Key::object : Key::output,
                map(invocation_.output));
  if (!export_folder_.empty()) record.text(Key::export_folder, map(export_folder_));
  record.flag(Key::mapped, is_mapped_).id(Key::sources, sources_.value_or(ListId()));
  editor.set_unit(
      AttributeBuilder(editor, editor.module().unit()).id(Key::provenance, record.finish_record()).finish());
}

}  // namespace optree::plugin
