#include "builds/folder.h"

#include <cctype>

#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

/// The last part of a path, without anything that a shell, a terminal or a file system would act on.
std::string plain_name(std::string_view path) {
  constexpr std::size_t longest = 160;
  path.remove_prefix(path.rfind('/') + 1);
  std::string name;
  while (!path.empty() && name.size() < longest) {
    const std::string_view letter = path.substr(0, std::max<std::size_t>(utf8_length(path), 1));
    const bool is_inner_mark = !name.empty() && (letter == "." || letter == "-" || letter == "+");
    const bool is_plain = letter.size() > 1
                              ? printable(letter) == letter
                              : std::isalnum(static_cast<unsigned char>(letter[0])) != 0 || is_inner_mark;
    name += is_plain ? letter : "_";
    path.remove_prefix(letter.size());
  }
  return name.empty() ? "unit" : name;
}

}  // namespace

std::string format_1_digest(std::string_view bytes) {
  return hex_digits(std::hash<std::string_view>()(bytes));
}

void make_folder(const std::filesystem::path& path) {
  std::error_code failure;
  std::filesystem::create_directories(path, failure);
  if (failure) throw Error("cannot make the folder " + printable(path.string()) + ": " + failure.message());
}

ExportFolder::ExportFolder(const std::string& path) : given_(path) {
  make_folder(given_);
  absolute_ = std::filesystem::canonical(given_);
}

std::string ExportFolder::tag_of(const std::filesystem::path& path, Digest hash) const {
  return hash(path.lexically_normal().lexically_relative(absolute_).string());
}

std::vector<std::string> ExportFolder::export_names() const {
  std::vector<std::string> names;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(absolute_)) {
    if (std::string name = entry.path().filename().string(); name.ends_with(export_ending))
      names.push_back(std::move(name));
  }
  return names;
}

std::string UniqueNames::add(std::string_view source, const std::string& tag) {
  const std::string stem = plain_name(source);
  const std::string ending = '-' + tag;
  std::string name = stem + ending;
  unsigned& count = uses_[name];
  if (++count == 1) return name;
  // A source may itself be called "main.c.2".
  while (!uses_.emplace(name = stem + '.' + std::to_string(count) + ending, 1).second) ++count;
  return name;
}

}  // namespace optree
