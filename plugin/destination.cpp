#include "destination.h"

namespace optree::plugin {
namespace {

namespace fs = std::filesystem;

/// Leaves room for the tags and the ending in a file's name.
constexpr std::size_t longest_stem = 200;

fs::path full(const std::string& folder, const std::string& path) {
  return (fs::path(folder) / path).lexically_normal();
}
fs::path full(const std::string& path) { return full(getpwd(), path); }
/// The folder in which GCC puts the files that accompany its output.
fs::path aux_folder() { return full("./" + aux_name()).parent_path(); }

/// Units differ in their source or in their object file, wherever the compiler runs.
std::string name_in_folder() {
  const bool has_source = main_input_filename != nullptr && main_input_filename[0] != '\0';
  const std::string paths =
      full("./" + aux_name()).string() + '\0' + full(has_source ? main_input_filename : "-").string();
  return fs::path(aux_name()).filename().string().substr(0, longest_stem) + '-' + digest(paths);
}

/// Each source would replace the export of the one before.
void require_one_source(const std::string& out) {
  std::error_code ignored;
  if (descriptor_named(out) || (fs::exists(out, ignored) && !fs::is_regular_file(out, ignored))) return;
  if (const auto sources = sources_of_command(); sources && sources->size() > 1)
    throw Error(
        "out=" + out +
        " holds one unit, but the command compiles several sources; name a folder, as in out=exports/");
}

/// Anything but an export is the user's, and stays unless an export replaces it. Through a symbolic link,
/// the file goes and the link stays. Returns whether there was one.
bool remove_export(const std::string& path) {
  std::error_code ignored;
  return begins_with(path, export_opening) && fs::remove(fs::canonical(path, ignored), ignored);
}

bool is_other_source_of_command(const std::string& source) {
  const auto sources = sources_of_command();
  return !sources || std::any_of(sources->begin(), sources->end(),
                                 [&](const std::string& each) { return mapped(each) == source; });
}

}  // namespace

Destination::Destination(const std::string& out, Invocation invocation) : invocation_(std::move(invocation)) {
  std::error_code failure;
  if (out.ends_with('/') || (!out.empty() && out != "-" && fs::is_directory(out, failure))) {
    folder_ = out;
    fs::create_directories(out, failure);
    if (failure) throw Error("cannot write " + out + ": " + failure.message());
  } else if (!out.empty()) {
    require_room_for(Product::exported_tree, path_ = out);
    require_one_source(out);
    remove_export(out);
    return;
  }
  const std::string stem = out.empty() ? aux_name() : (fs::path(out) / name_in_folder()).string();
  // The tag must stay when the build's folder moves.
  const auto from_here = [](const std::string& path) {
    return path.empty() ? path : full(path).lexically_relative(aux_folder()).string();
  };
  const std::string source = invocation_.goal == Invocation::Goal::object || main_input_filename == nullptr
                                 ? ""
                                 : main_input_filename;
  path_ = stem + std::string(export_ending);
  const auto tagged = [&](const std::string& output, const std::string& input) {
    return (stem + '-' + digest(from_here(output) + '\0' + from_here(input))).append(export_ending);
  };
  second_path_ = tagged(invocation_.output, source);
  // What -fsyntax-only and -S wrote since the last build would otherwise outlive this one.
  if (invocation_.goal == Invocation::Goal::object && !invocation_.is_probe &&
      main_input_filename != nullptr) {
    for (const std::string& output : {std::string(), aux_name() + ".s"})
      remove_export(tagged(output, main_input_filename));
  }
  const bool had_first = !is_taken(path_) && remove_export(path_);
  // An export keeps its name from build to build.
  if (!invocation_.is_probe && remove_export(second_path_) && !had_first) path_ = second_path_;
}

bool Destination::is_same_output(const Owner& other) const {
  const fs::path output = invocation_.output;
  if (output.empty() || output.filename() != fs::path(other.output).filename()) return false;
  return full(output).parent_path() == aux_folder() ||
         full(other.folder, other.output) == full(mapped(getpwd()), mapped(output));
}

bool Destination::is_same_source(const Owner& other) const {
  return other.source == main_source() ||
         full(other.folder, other.source) == full(mapped(getpwd()), main_source());
}

bool Destination::is_taken(const std::string& path) const {
  using Goal = Invocation::Goal;
  const std::optional<Owner> other = owner_of(path);
  if (!other) return false;
  std::error_code ignored;
  if (other->folder.empty()) return invocation_.is_probe && fs::exists(aux_name() + ".o", ignored);
  // gcc x/u.c y/u.c -o prog
  if (is_same_output(*other))
    return invocation_.goal == Goal::program && !is_same_source(*other) &&
           is_other_source_of_command(other->source);
  if (!is_same_source(*other)) return true;
  const bool has_output =
      !other->output.empty() && fs::exists(aux_folder() / fs::path(other->output).filename(), ignored);
  if (invocation_.goal != Goal::object) return has_output;
  // A missing object may still be with the assembler, but not if its source has been edited since.
  return other->is_object && (has_output || fs::last_write_time(path, ignored) >=
                                                fs::last_write_time(main_input_filename, ignored));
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
  const bool is_named = second_path_.empty();
  const std::string folder = full(path_).parent_path().string();
  // A build's probe of the compiler must neither fail nor pass for a unit that has an export.
  if (!is_named && invocation_.is_probe &&
      (is_taken(path_) || (folder_.empty() && access(folder.c_str(), W_OK) != 0)))
    return;
  if (is_source()) throw Error("will not replace " + path_ + ", which is a source file");
  OutputFile file(!is_named && is_taken(path_) ? second_path_ : path_);
  write_json(module, selection, [&](std::string_view piece) { file.write(piece); });
  if (is_named) return file.commit();
  // Another compile may have taken the name meanwhile. A file system without locks only loses this guard.
  const Descriptor lock(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  flock(lock.get(), LOCK_EX);
  if (file.path() == path_ && is_taken(path_)) file.rename(second_path_);
  file.commit();
}

}  // namespace optree::plugin
