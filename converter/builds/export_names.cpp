#include "builds/export_names.h"

#include "builds/ledger.h"

namespace optree {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t half_tag = 8;
constexpr std::size_t signature_and_ending = half_tag + export_ending.size();

}  // namespace

ExportNames::ExportNames(const ExportFolder& folder, const fs::path& database)
    : folder_(folder),
      build_tag_(folder.tag_of(database)),
      format_1_build_tag_(folder.tag_of(database, format_1_digest)) {
  for (const std::string& name : folder.export_names()) {
    if (name.size() > signature_and_ending)
      present_.emplace(name.substr(0, name.size() - signature_and_ending), name);
  }
}

std::string ExportNames::signed_name(const std::string& start) const {
  return (start + digest(build_tag_ + start).substr(0, half_tag)).append(export_ending);
}

std::string ExportNames::add(const fs::path& source, const fs::path& object) {
  const auto unit_tag = [&](Digest hash) {
    return hash(folder_.tag_of(source, hash) + folder_.tag_of(object, hash));
  };
  format_1_names_.insert(
      format_1_starts_.add(source.string(), unit_tag(format_1_digest)).append(export_ending));
  const std::string start = starts_.add(source.string(), unit_tag(digest).substr(0, half_tag));
  // Another build may have exported the same unit.
  const bool is_shared = present_.count(start) == 1;
  return *names_.insert(is_shared ? present_.find(start)->second : signed_name(start)).first;
}

std::size_t ExportNames::remove_others() const {
  const fs::path records = records_folder(folder_, build_tag_);
  const fs::path format_1_records = records_folder(folder_, format_1_build_tag_);
  const std::vector<fs::path> builds(fs::directory_iterator(records.parent_path()), {});
  std::size_t count = 0;
  for (const auto& [start, name] : present_) {
    if (names_.contains(name)) continue;
    bool is_ours = name == signed_name(start);
    bool is_shared = false;
    for (const fs::path& build : builds) {
      bool& holds = build == records || build == format_1_records ? is_ours : is_shared;
      holds = holds || fs::exists((build / name).concat(record_ending));
    }
    if (format_1_names_.contains(name)) {
      fs::remove(folder_.absolute() / name);
    } else if (is_ours && !is_shared) {
      count += fs::remove(folder_.absolute() / name) ? 1 : 0;
    }
  }
  fs::remove_all(format_1_records);
  return count;
}

}  // namespace optree
