#include "destination.h"

namespace optree::plugin {
namespace {

namespace fs = std::filesystem;

/// What -fstack-usage would call its file, without the ending.
std::string base_name() {
  if (aux_base_name != nullptr) return aux_base_name;
  // Without its main source, GCC stops before it derives that name.
  std::string_view name = dump_base_name != nullptr ? dump_base_name : "gccaux";
  const std::string_view ending = dump_base_ext != nullptr ? dump_base_ext : "";
  if (name.size() > ending.size() && name.ends_with(ending)) name.remove_suffix(ending.size());
  return std::string(name);
}

/// Units differ in their source or in their object file, wherever the compiler runs.
std::string name_in_folder() {
  const auto full = [](const std::string& path) { return fs::absolute(path).lexically_normal().string(); };
  const std::string source = main_input_filename != nullptr ? main_input_filename : "";
  const std::size_t hash =
      std::hash<std::string>()(full("./" + base_name()) + '\0' + full(source.empty() ? "-" : source));
  std::array<char, 16> digits{};
  const std::string_view suffix(digits.data(), std::to_chars(digits.begin(), digits.end(), hash, 16).ptr);
  return (fs::path(base_name()).filename().string().substr(0, 200) + '-').append(suffix);
}

std::string resolve(const std::string& out) {
  if (out.empty()) return base_name().append(export_ending);
  std::error_code failure;
  if (out == "-" || (!out.ends_with('/') && !fs::is_directory(out, failure))) return out;
  fs::create_directories(out, failure);
  if (failure) throw Error("cannot write " + out + ": " + failure.message());
  return (fs::path(out) / name_in_folder().append(export_ending)).string();
}

/// Through a symbolic link, the file goes and the link stays.
void remove_regular_file(const std::string& path) {
  std::error_code ignored;
  if (path != "-" && fs::is_regular_file(path, ignored)) fs::remove(fs::canonical(path, ignored), ignored);
}

}  // namespace

Destination::Destination(const std::string& out) : path_(resolve(out)) {
  require_room_for(Product::exported_tree, path_);
  // Anything else is the user's, and stays unless an export replaces it.
  if (begins_with(path_, export_opening)) {
    std::error_code ignored;
    if (fs::is_symlink(path_, ignored)) path_ = fs::canonical(path_, ignored).string();
    remove_regular_file(path_);
  }
}

bool Destination::is_source() const {
  if (!is_same_file(path_, path_)) return false;
  for (unsigned index = 0; index < LINEMAPS_ORDINARY_USED(line_table); ++index) {
    const line_map_ordinary* map = LINEMAPS_ORDINARY_MAP_AT(line_table, index);
    if (map->reason != LC_LEAVE && map->to_file != nullptr && is_same_file(path_, map->to_file)) return true;
  }
  return false;
}

void Destination::write(const Module& module, const Selection& selection) const {
  if (is_source()) throw Error("will not replace " + path_ + ", which is a source file");
  OutputFile file(path_);
  write_json(module, selection, [&](std::string_view piece) { file.write(piece); });
  file.commit();
}

}  // namespace optree::plugin
