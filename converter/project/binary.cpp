#include "project/binary.h"

#include <ar.h>
#include <fcntl.h>
#include <gelf.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>

#include "model/descriptor.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

using ElfHandle = std::unique_ptr<Elf, decltype(&elf_end)>;

/// libelf silently shortens a member that runs past the end of its archive.
std::int64_t stated_size(Elf* archive, Elf* member) {
  ar_hdr header{};
  std::memcpy(&header, elf_rawfile(archive, nullptr) + elf_getbase(member) - sizeof header, sizeof header);
  return std::atoll(std::string(header.ar_size, sizeof header.ar_size).c_str());
}

class BinaryReader {
 public:
  BinaryReader(Binary& binary, std::string_view wanted) : binary_(binary), wanted_(wanted) {}

  void read_object(Elf* elf, const std::string& place) {
    const auto require = [&](bool holds) {
      if (!holds) throw Error(place + ": damaged ELF file: " + elf_errmsg(-1));
    };
    GElf_Ehdr header;
    std::size_t count = 0;
    std::size_t names = 0;
    require(gelf_getehdr(elf, &header) != nullptr && elf_getshdrnum(elf, &count) == 0);
    // libelf takes a table that lies past the end for an empty one.
    if (count == 0 && header.e_shoff != 0)
      throw Error(place + ": the ELF file is cut short: its section table lies past the end");
    require(elf_getshdrstrndx(elf, &names) == 0);
    binary_.is_linked |= header.e_type != ET_REL;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
      GElf_Shdr about;
      require(gelf_getshdr(section, &about) != nullptr);
      const char* name = elf_strptr(elf, names, about.sh_name);
      require(name != nullptr);
      if (name != wanted_ || about.sh_type == SHT_NOBITS || about.sh_size == 0) continue;
      if ((total_ += about.sh_size) > binary_.size)
        throw Error(place + ": damaged ELF file: section " + name + " is larger than the file");
      const Elf_Data* data = elf_rawdata(section, nullptr);
      require(data != nullptr && data->d_buf != nullptr);
      binary_.sections.push_back(
          {place + ": section " + name, {static_cast<const char*>(data->d_buf), data->d_size}});
    }
  }

  void read_archive(Elf* archive, int descriptor, const std::string& place) {
    std::uint64_t end = SARMAG;
    for (Elf_Cmd next = ELF_C_READ_MMAP; next != ELF_C_NULL;) {
      const ElfHandle member(elf_begin(descriptor, next, archive), elf_end);
      const Elf_Arhdr* header = member ? elf_getarhdr(member.get()) : nullptr;
      if (header == nullptr || header->ar_size < 0) break;
      end = elf_getbase(member.get()) + header->ar_size;
      const std::string here = place + '(' + printable(header->ar_name) + ')';
      if (stated_size(archive, member.get()) != header->ar_size)
        throw Error(here + ": the archive is cut short");
      if (elf_kind(member.get()) == ELF_K_ELF) read_object(member.get(), here);
      next = elf_next(member.get());
    }
    // libelf ends the list at a bad header as it does at the end of the file. One byte may be padding.
    if (end + 1 < binary_.size)
      throw Error(place + ": damaged archive: no sound member at byte " + std::to_string(end + end % 2));
  }

 private:
  Binary& binary_;
  std::string_view wanted_;
  std::uint64_t total_ = 0;
};

}  // namespace

Binary read_sections(const std::string& path, std::string_view name) {
  const std::string place = printable(path);
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (file.get() < 0) throw Error("cannot read " + place + ": " + std::strerror(errno));
  if (!std::filesystem::is_regular_file(path)) throw Error("cannot read " + place + ": not a regular file");

  Binary binary{.size = std::filesystem::file_size(path)};
  elf_version(EV_CURRENT);
  const ElfHandle elf(elf_begin(file.get(), ELF_C_READ_MMAP, nullptr), elf_end);
  if (!elf) throw Error(place + ": damaged ELF file: " + elf_errmsg(-1));
  BinaryReader reader(binary, name);
  if (elf_kind(elf.get()) == ELF_K_ELF) {
    reader.read_object(elf.get(), place);
  } else if (elf_kind(elf.get()) == ELF_K_AR) {
    reader.read_archive(elf.get(), file.get(), place);
  } else {
    std::string start(SARMAG, '\0');
    const bool is_thin = ::read(file.get(), start.data(), SARMAG) == SARMAG && start == "!<thin>\n";
    throw Error(place + (is_thin ? ": a thin archive only names its objects; pass the files that `ar t` lists"
                                 : ": not an ELF file or an archive"));
  }
  return binary;
}

}  // namespace optree
