#include "exports/freshness.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>

#include "io/export_head.h"
#include "io/file_kind.h"
#include "io/input_file.h"
#include "model/digest.h"
#include "model/text.h"
#include "optree/editor.h"
#include "system/binary.h"

namespace optree {
namespace {

namespace fs = std::filesystem;

Attributes provenance_of(const Module& module) { return module.unit()[Key::provenance].record(); }

/// A file that is missing is older than any other.
fs::file_time_type time_of(const fs::path& path) {
  std::error_code missing;
  return fs::last_write_time(path, missing);
}

/// `mv` and `tar` give a new source an old time of modification, but not an old time of its last change.
bool is_built_after(const std::string& object, const std::string& source) {
  struct stat built {
  }, edited{};
  return time_of(object) > time_of(source) && ::stat(object.c_str(), &built) == 0 &&
         ::stat(source.c_str(), &edited) == 0 &&
         std::tie(built.st_ctim.tv_sec, built.st_ctim.tv_nsec) >=
             std::tie(edited.st_ctim.tv_sec, edited.st_ctim.tv_nsec);
}

bool is_same_entry(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

/// Whether the plugin gives this name to the export of that object: u.optree.json or u-TAG.optree.json.
bool is_named_after(const fs::path& path, const fs::path& object) {
  constexpr std::size_t tag_size = 16;
  std::string name = path.filename().string();
  if (!name.starts_with(object.stem().string()) || !name.ends_with(export_ending)) return false;
  name.erase(name.size() - export_ending.size()).erase(0, object.stem().string().size());
  return name.empty() || (name.size() == 1 + tag_size && name.front() == '-' &&
                          name.find_first_not_of("0123456789abcdef", 1) == std::string::npos);
}

std::optional<std::string> only_export_in(const std::string& object) {
  try {
    std::vector<std::string> exports = embedded_exports(object);
    if (exports.size() == 1) return std::move(exports.front());
  } catch (const Error&) {
    // An object that is damaged, or still being written, says nothing about the export.
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

Module parse_head(std::string_view head) {
  try {
    return head.empty()
               ? Module()
               : parse(std::string(head) + R"(,"definitions":[],"globals":{},"types":[],"files":[]})");
  } catch (const Error&) {
    return {};
  }
}

/// Where the files of a compile are now.
class Freshness::Placement {
 public:
  explicit Placement(Attributes provenance)
      : folder_(provenance.text(Key::folder)),
        object_(provenance.text(Key::object)),
        is_mapped_(provenance.flag(Key::mapped)) {
    std::error_code missing;
    is_in_place_ = folder_.is_absolute() && fs::is_directory(folder_, missing);
  }

  /// The object at its recorded place; empty if that is unknown.
  std::string recorded_object() const {
    return is_in_place_ && !object_.empty() ? (folder_ / object_).string() : "";
  }

  /// Whether `file` is the compile's object and not a copy. Where the recorded paths are mapped or have
  /// moved, it then shows what they stand for.
  bool adopt(const fs::path& file) {
    std::error_code missing;
    if (object_.empty() || file.filename() != object_.filename() || !fs::is_regular_file(file, missing))
      return false;
    if (is_same_entry(file, recorded_object())) return true;
    return relocate(object_, file);
  }

  /// The object of an export in the folder `now`, which the compile knew as `recorded`; empty for a copy.
  std::string object_for_folder(const fs::path& recorded, const fs::path& now) {
    if (folder_.is_absolute() && is_same_entry(now / ".", folder_ / recorded)) return recorded_object();
    if (object_.empty() || !relocate(recorded, now / ".")) return {};
    const fs::path rest =
        old_prefix_.empty() ? whole(object_) : whole(object_).lexically_relative(old_prefix_);
    return rest.empty() || *rest.begin() == ".." ? "" : (new_prefix_ / rest).string();
  }

  /// Where a source is now; empty if that is unknown.
  std::string place_of(Attributes source) const {
    const fs::path path = source.text(Key::path);
    if (is_in_place_) return source.flag(Key::mapped) && path.is_relative() ? "" : (folder_ / path).string();
    if (new_prefix_.empty()) return {};
    const fs::path known = (source.flag(Key::mapped) ? path : folder_ / path).lexically_normal();
    const fs::path rest = old_prefix_.empty() ? known : known.lexically_relative(old_prefix_);
    // What lies outside the tree that moved, as system headers do, is where it was.
    const bool is_outside =
        known.is_absolute() && (rest.empty() || *rest.begin() == ".." ||
                                (is_mapped_ && path.is_absolute() && !source.flag(Key::mapped)));
    return (is_outside ? known : new_prefix_ / rest).string();
  }

  /// Otherwise a source that is not found may just be somewhere else.
  bool is_exact() const { return is_in_place_ && !is_mapped_; }

 private:
  fs::path whole(const fs::path& path) const { return (folder_ / path).lexically_normal(); }

  /// Learns what the recorded paths stand for from one that is known. Returns false if `now` is a copy.
  bool relocate(const fs::path& recorded, const fs::path& now) {
    if (is_in_place_ && !is_mapped_) return false;
    const auto plain = [](const fs::path& path) { return path.has_filename() ? path : path.parent_path(); };
    fs::path old_prefix = plain(whole(recorded));
    fs::path new_prefix = plain(fs::absolute(now).lexically_normal());
    while (old_prefix.has_filename() && old_prefix.filename() == new_prefix.filename()) {
      old_prefix = old_prefix.parent_path();
      new_prefix = new_prefix.parent_path();
    }
    // A map to `.` leaves the whole way from the root of the build.
    if (old_prefix.is_relative() && !old_prefix.empty() && old_prefix != ".") return false;
    old_prefix_ = old_prefix;
    new_prefix_ = new_prefix;
    is_in_place_ = false;
    return true;
  }

  fs::path folder_;
  fs::path object_;
  bool is_mapped_;
  bool is_in_place_ = false;
  fs::path old_prefix_;
  fs::path new_prefix_;
};

std::optional<std::string> Freshness::digest_at(const std::string& path) {
  std::unique_lock held(lock_);
  if (const auto known = digests_.find(path); known != digests_.end()) return known->second;
  held.unlock();
  std::optional<std::string> digest = digest_of_file(path);
  held.lock();
  return digests_.emplace(path, std::move(digest)).first->second;
}

std::string Freshness::check_sources(const Module& module, const Placement& placement,
                                     const std::string& object) {
  if (expected_old_) return {};
  std::vector<std::string> changed;
  for (const Attribute item : provenance_of(module).items(Key::sources)) {
    std::string path = placement.place_of(item.record());
    const std::optional<std::string> digest = path.empty() ? std::nullopt : digest_at(path);
    if (digest ? digest == item.record().text(Key::hash) : !placement.is_exact()) continue;
    // Without a hash, the file changed during the compile, and nothing says which version GCC read.
    if (digest && item.record().has(Key::hash) && is_built_after(object, path)) return path;
    changed.push_back(path);
  }
  const std::scoped_lock held(lock_);
  for (const std::string& path : changed) changed_.insert(fs::path(path).lexically_normal().string());
  return {};
}

namespace {

[[noreturn]] void refuse_embedded(const std::string& object, const std::string& source) {
  throw Error(
      fmt::format("{} carries a stale export: it is of another version of {}, as when ccache ignores a "
                  "change of comments or spacing. Delete the object and rebuild it with CCACHE_RECACHE=1; "
                  "CCACHE_DEPEND=1 with -MD "
                  "prevents this",
                  printable(object), printable(source)));
}

}  // namespace

Module Freshness::load(const std::string& path, FileLines* lines, std::string& name) {
  name = input_name(path);
  const Module head = parse_head(read_export_head(path));
  const Attributes provenance = provenance_of(head);
  Placement placement(provenance);
  const fs::path folder = fs::path(path).parent_path();
  const fs::path object_name = fs::path(provenance.text(Key::object)).filename();
  std::string object;
  if (provenance.has(Key::export_folder)) {
    object = placement.object_for_folder(provenance.text(Key::export_folder), folder);
  } else if (is_named_after(path, object_name) && placement.adopt(folder / object_name)) {
    object = (folder / object_name).string();
  }
  // An export that was written after the object, as by an edit, is meant.
  if (!object.empty() && time_of(object) <= time_of(path)) object.clear();

  const std::optional<std::string> inside = object.empty() ? std::nullopt : only_export_in(object);
  const Module inside_head = parse_head(inside ? export_head(*inside) : "");
  if (inside && provenance_of(inside_head).text(Key::export_folder) == provenance.text(Key::export_folder)) {
    if (const std::string source = check_sources(inside_head, placement, object); !source.empty())
      refuse_embedded(object, source);
    Module module = parse(*inside, name = printable(object), lines);
    // The cache may have the object from a build in another folder.
    Editor editor(module);
    AttributeBuilder here(editor, provenance_of(module));
    here.text(Key::folder, provenance.text(Key::folder)).text(Key::object, provenance.text(Key::object));
    editor.set_unit(AttributeBuilder(editor, module.unit()).id(Key::provenance, here.finish()).finish());
    return module;
  }

  Module module = optree::load(path, lines);
  // A pipe, and a file that another tool has laid out, have no head to read ahead.
  const std::string source =
      check_sources(module, provenance ? placement : Placement(provenance_of(module)), object);
  if (source.empty()) return module;
  throw Error(fmt::format(
      "{} is stale: {} is newer than it, and than another version of {}, as after a ccache hit. Compile with "
      "-fplugin-arg-optree-embed, or delete the object and rebuild it with CCACHE_RECACHE=1",
      name, printable(object), printable(source)));
}

void Freshness::check_embedded(std::string_view head, const std::string& binary) {
  const Module module = parse_head(head);
  Placement placement(provenance_of(module));
  const bool is_object = placement.adopt(binary);
  const std::string object = is_object ? binary : placement.recorded_object();
  const std::string source = check_sources(module, placement, object);
  if (source.empty()) return;
  // An archive or a program is as stale as the object that went into it. An older build is merely old.
  const std::optional<std::string> inside = is_object ? std::nullopt : only_export_in(object);
  if (is_object || (inside && export_head(*inside) == head)) refuse_embedded(object, source);
  check_sources(module, placement, "");
}

std::string Freshness::note() const {
  const std::scoped_lock held(lock_);
  if (changed_.empty()) return {};
  const std::string others = changed_.size() == 1 ? "" : fmt::format(" and {} more", changed_.size() - 1);
  return fmt::format(
      "note: {}{} changed or went missing after the export; the answer is for the code as it was compiled",
      printable(*changed_.begin()), others);
}

}  // namespace optree
