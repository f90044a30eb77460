#include "system/binary.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <gelf.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <map>
#include <memory>
#include <set>

#include "io/input_file.h"
#include "model/descriptor.h"
#include "model/text.h"
#include "optree/error.h"
#include "system/archive.h"

namespace optree {
namespace {

namespace fs = std::filesystem;

/// Real exports shrink to about a tenth.
constexpr std::uint64_t greatest_expansion = 100;
constexpr int deepest_archive = 32;
/// ELFCOMPRESS_ZSTD, which older versions of libelf neither name nor unpack.
constexpr GElf_Word zstd_compression = 2;

/// -gz=zlib-gnu marks a compressed section with a "z" in its name.
constexpr std::string_view gnu_compressed_section = ".zdebug_optree";
/// Objects with exports of format 1 have this one.
constexpr std::string_view format_1_section = ".optree";

/// A regular file in memory. The pages can be written, as libelf wants, but the file never changes.
class MappedFile {
 public:
  MappedFile(const std::string& path, const std::string& place) {
    const auto failure = [&](const char* cause) { return Error("cannot read " + place + ": " + cause); };
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status {};
    if (file.get() < 0 || ::fstat(file.get(), &status) != 0) throw failure(std::strerror(errno));
    if (!S_ISREG(status.st_mode)) throw failure("not a regular file");
    if (status.st_size == 0) return;
    void* start =
        ::mmap(nullptr, status.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_NORESERVE, file.get(), 0);
    if (start == MAP_FAILED) throw failure(std::strerror(errno));
    bytes_ = {static_cast<const char*>(start), static_cast<std::size_t>(status.st_size)};
  }
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile() {
    if (!bytes_.empty()) ::munmap(const_cast<char*>(bytes_.data()), bytes_.size());
  }

  std::string_view bytes() const { return bytes_; }

 private:
  std::string_view bytes_;
};

bool is_binary(std::string_view bytes) { return bytes.starts_with(ELFMAG) || is_archive(bytes); }

void require_elf(bool holds, const std::string& place) {
  if (!holds) throw Error(place + ": damaged ELF file: " + elf_errmsg(-1));
}

std::string_view bytes_of(const Elf_Data* data, const std::string& place) {
  require_elf(data != nullptr && data->d_buf != nullptr, place);
  return {static_cast<const char*>(data->d_buf), data->d_size};
}

class BinaryReader {
 public:
  BinaryReader(const std::string& path, std::string_view bytes) {
    static const unsigned version [[maybe_unused]] = elf_version(EV_CURRENT);
    binary_.place = printable(path);
    binary_.size = bytes.size();
    read(bytes, path, binary_.place, 0);
  }

  Binary take() { return std::move(binary_); }

 private:
  /// `file` holds `bytes`. An archive's members of other kinds are passed over.
  void read(std::string_view bytes, const fs::path& file, const std::string& place, int depth) {
    if (bytes.starts_with(ELFMAG)) read_object(bytes, place);
    if (!is_archive(bytes)) return;
    if (depth == deepest_archive)
      throw Error(fmt::format("{}: archives nest deeper than {}", binary_.place, deepest_archive));
    // Many members may lie in one ordinary archive, which is then read once.
    std::map<std::string, std::set<std::uint64_t>> origins;
    for (const ArchiveMember& member : archive_members(bytes, place)) {
      if (!is_thin_archive(bytes)) {
        read(member.bytes, file, place_of(member.name, place), depth + 1);
      } else if (member.origin) {
        origins[member.name].insert(*member.origin);
      } else {
        read_named(file.parent_path() / member.name, {}, place_of(member.name, place), depth + 1);
      }
    }
    for (const auto& [name, offsets] : origins)
      read_named(file.parent_path() / name, offsets, place_of(name, place), depth + 1);
  }

  static std::string place_of(const std::string& member, const std::string& archive) {
    return archive + '(' + printable(member) + ')';
  }

  /// Reads a file that a thin archive names or, with `offsets`, those of its members.
  void read_named(const fs::path& path, std::set<std::uint64_t> offsets, const std::string& place,
                  int depth) {
    const MappedFile file(path.string(), place);
    // Thin archives can name each other.
    if (!named_.emplace(fs::canonical(path), offsets).second) return;
    binary_.size += file.bytes().size();
    if (offsets.empty()) return read(file.bytes(), path, place, depth);
    if (is_archive(file.bytes())) {
      for (const ArchiveMember& member : archive_members(file.bytes(), place)) {
        if (offsets.erase(member.offset) != 0) read(member.bytes, path, place_of(member.name, place), depth);
      }
    }
    if (!offsets.empty()) throw Error(place + ": it has changed since the thin archive was made");
  }

  void read_object(std::string_view bytes, const std::string& place) {
    const std::unique_ptr<Elf, decltype(&elf_end)> elf(
        elf_memory(const_cast<char*>(bytes.data()), bytes.size()), elf_end);
    GElf_Ehdr header;
    std::size_t count = 0;
    std::size_t names = 0;
    require_elf(elf && gelf_getehdr(elf.get(), &header) != nullptr && elf_getshdrnum(elf.get(), &count) == 0,
                place);
    // libelf takes a table that lies past the end for an empty one.
    if (count == 0 && header.e_shoff != 0)
      throw Error(place + ": the ELF file is cut short: its section table lies past the end");
    require_elf(elf_getshdrstrndx(elf.get(), &names) == 0, place);
    binary_.is_linked |= header.e_type != ET_REL;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.get(), section)) != nullptr;) {
      GElf_Shdr about;
      require_elf(gelf_getshdr(section, &about) != nullptr, place);
      const char* name = elf_strptr(elf.get(), names, about.sh_name);
      require_elf(name != nullptr, place);
      const bool is_ours =
          name == embedded_section || name == gnu_compressed_section || name == format_1_section;
      if (!is_ours || about.sh_type == SHT_NOBITS || about.sh_size == 0) continue;
      if (about.sh_size > binary_.size || (stored_ += about.sh_size) > binary_.size)
        throw Error(place + ": damaged ELF file: section " + name + " is larger than the file");
      const std::string here = place + ": section " + name;
      binary_.sections.push_back({here, (about.sh_flags & SHF_COMPRESSED) != 0
                                            ? unpack(elf.get(), section, here)
                                        : name == gnu_compressed_section ? unpack_gnu(section, here)
                                                                         : copy(section, here)});
    }
  }

  static std::string copy(Elf_Scn* section, const std::string& place) {
    return std::string(bytes_of(elf_rawdata(section, nullptr), place));
  }

  std::string unpack(Elf* elf, Elf_Scn* section, const std::string& place) {
    GElf_Chdr header;
    require_elf(gelf_getchdr(section, &header) != nullptr, place);
    make_room(header.ch_size, place);
    if (header.ch_type != zstd_compression) {
      require_elf(elf_compress(section, 0, 0) == 1, place);
      return std::string(bytes_of(elf_getdata(section, nullptr), place));
    }
    const std::string_view packed = bytes_of(elf_rawdata(section, nullptr), place);
    std::string bytes;
    unpack_exactly(packed.substr(gelf_fsize(elf, ELF_T_CHDR, 1, EV_CURRENT)), header.ch_size, place,
                   [&](std::string_view piece) { bytes += piece; });
    return bytes;
  }

  /// The section begins with "ZLIB" and its size in eight bytes, the highest first.
  std::string unpack_gnu(Elf_Scn* section, const std::string& place) {
    const std::string_view packed = bytes_of(elf_rawdata(section, nullptr), place);
    if (!packed.starts_with("ZLIB")) return std::string(packed);
    std::uint64_t size = 0;
    for (const unsigned char byte : packed.substr(4, 8)) size = size << 8 | byte;
    make_room(size, place);
    require_elf(elf_compress_gnu(section, 0, 0) == 1, place);
    return std::string(bytes_of(elf_getdata(section, nullptr), place));
  }

  void make_room(std::uint64_t size, const std::string& place) {
    require_within_limit(place, size);
    require_within_limit(place, unpacked_ += size);
    require_likely_ratio(place, unpacked_, stored_);
  }

  Binary binary_;
  std::uint64_t stored_ = 0;
  std::uint64_t unpacked_ = 0;
  std::set<std::pair<fs::path, std::set<std::uint64_t>>> named_;
};

}  // namespace

std::vector<Frame> Binary::frames() const {
  std::vector<Frame> frames;
  std::uint64_t total = 0;
  for (const Section& section : sections) {
    for (Frame& frame : split_frames(section.bytes, section.place)) {
      total += frame.unpacked_size;
      frames.push_back(std::move(frame));
    }
  }
  if (total > std::max(input_limit, greatest_expansion * size))
    throw Error(fmt::format("{}: its exports would take more than {} GiB and {} times its size", place,
                            input_limit >> 30, greatest_expansion));
  return frames;
}

Binary read_binary(const std::string& path) {
  const MappedFile file(path, printable(path));
  if (!is_binary(file.bytes())) throw Error(printable(path) + ": not an ELF file or an archive");
  return BinaryReader(path, file.bytes()).take();
}

std::vector<std::string> embedded_exports(const std::string& path) {
  const MappedFile file(path, printable(path));
  const Binary binary = BinaryReader(path, file.bytes()).take();
  std::vector<std::string> texts;
  std::uint64_t total = 0;
  for (const Frame& frame : binary.frames()) {
    // Unlike extract, this holds all that it unpacks.
    require_within_limit(frame.place, total += frame.unpacked_size);
    require_likely_ratio(frame.place, total, binary.size);
    std::string& text = texts.emplace_back();
    text.reserve(frame.unpacked_size);
    unpack_frame(frame, [&](std::string_view piece) { text += piece; });
  }
  return texts;
}

}  // namespace optree
