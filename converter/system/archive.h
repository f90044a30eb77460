// The members of an `ar` archive. libelf reads neither a thin archive nor, soundly, one inside another.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace optree {

struct ArchiveMember {
  std::string name;        ///< In a thin archive, the path of its file from the archive's folder.
  std::string_view bytes;  ///< Empty in a thin archive.
  std::uint64_t offset;    ///< Of its header.
  /// Where a thin archive names a member of an ordinary one: the `offset` of that member.
  std::optional<std::uint64_t> origin;
};

bool is_archive(std::string_view bytes);
/// A thin archive holds only the names of its members.
bool is_thin_archive(std::string_view bytes);
/// All but the tables of names and symbols. Throws Error, naming `place`, if the archive is damaged.
std::vector<ArchiveMember> archive_members(std::string_view archive, const std::string& place);

}  // namespace optree
