#include "system/archive.h"

#include <ar.h>

#include <charconv>
#include <climits>
#include <cstring>

#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

template <std::size_t size>
std::string_view trimmed(const char (&field)[size]) {
  const std::string_view text(field, size);
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::optional<std::uint64_t> number_at_start(std::string_view text) {
  std::uint64_t number = 0;
  if (std::from_chars(text.begin(), text.end(), number).ec != std::errc()) return std::nullopt;
  return number;
}

/// A header spells a name as "a.o/", as "/OFFSET" into the table of long names, or, from BSD, as "#1/LENGTH"
/// of a name before the content. Returns whether the name was sound.
bool take_name(std::string_view spelling, std::string_view long_names, bool is_thin, ArchiveMember& member) {
  std::string_view name = spelling;
  if (spelling.starts_with("#1/") && spelling.size() > 3) {
    const std::optional<std::uint64_t> length = number_at_start(spelling.substr(3));
    if (!length || *length > member.bytes.size()) return false;
    name = member.bytes.substr(0, *length);
    member.bytes.remove_prefix(*length);
  } else if (spelling.starts_with('/')) {
    const std::optional<std::uint64_t> start = number_at_start(spelling.substr(1));
    if (!start || *start >= long_names.size()) return false;
    name = long_names.substr(*start, PATH_MAX);
    if (const std::size_t colon = spelling.find(':'); is_thin && colon != std::string_view::npos)
      member.origin = number_at_start(spelling.substr(colon + 1));
  }
  name = name.substr(0, name.find_first_of(std::string_view("\n\0", 2)));
  member.name = name.substr(0, name.size() - (name.ends_with('/') ? 1 : 0));
  return true;
}

}  // namespace

bool is_archive(std::string_view bytes) { return bytes.starts_with(ARMAG) || is_thin_archive(bytes); }

bool is_thin_archive(std::string_view bytes) { return bytes.starts_with("!<thin>\n"); }

std::vector<ArchiveMember> archive_members(std::string_view archive, const std::string& place) {
  const bool is_thin = is_thin_archive(archive);
  std::vector<ArchiveMember> members;
  std::string_view long_names;
  for (std::uint64_t at = SARMAG; at < archive.size();) {
    const auto require = [&](bool holds) {
      if (!holds) throw Error(place + ": damaged archive: no sound member at byte " + std::to_string(at));
    };
    ar_hdr header{};
    require(archive.size() - at >= sizeof header);
    std::memcpy(&header, &archive[at], sizeof header);
    const std::optional<std::uint64_t> size = number_at_start(trimmed(header.ar_size));
    require(size && trimmed(header.ar_fmag) == ARFMAG);

    const std::string_view spelling = trimmed(header.ar_name);
    const bool is_table = spelling == "/" || spelling == "//" || spelling == "/SYM64/";
    const std::uint64_t stored = is_thin && !is_table ? 0 : *size;
    ArchiveMember member{std::string(spelling), archive.substr(at + sizeof header, stored), at, {}};
    const bool is_whole = member.bytes.size() == stored;
    if (spelling == "//") long_names = member.bytes;
    require(is_table || take_name(spelling, long_names, is_thin, member));
    if (!is_whole) throw Error(place + '(' + printable(member.name) + "): the archive is cut short");
    if (!is_table) members.push_back(std::move(member));
    at += sizeof header + stored + stored % 2;
  }
  return members;
}

}  // namespace optree
