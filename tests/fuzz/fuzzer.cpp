// The libFuzzer entry. It reads exports, or dumps if OPTREE_FUZZ_EXPORTS names a folder of exports. A dump's
// first byte then picks the one to compare it with.
#include <cstdint>
#include <cstdlib>

#include "exports/exports.h"
#include "fuzz/damager.h"
#include "fuzz/targets.h"
#include "io/input_file.h"

namespace {

std::vector<std::string> exports_to_compare() {
  std::vector<std::string> texts;
  if (const char* folder = std::getenv("OPTREE_FUZZ_EXPORTS")) {
    for (const std::string& path : optree::find_exports(std::vector<std::string>{folder}))
      texts.push_back(optree::read_file(path));
  }
  return texts;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

// Few of libFuzzer's own changes keep the syntax, so half of the inputs get one that does.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
  if (seed % 2 == 0) return LLVMFuzzerMutate(data, size, room);
  char* const text = reinterpret_cast<char*>(data);
  return optree::test::Damager({text, size}, seed).next().copy(text, room);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::vector<std::string> exports = exports_to_compare();
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  if (exports.empty()) {
    optree::test::try_export(input);
  } else if (size > 0) {
    optree::test::try_dump(input.substr(1), exports[data[0] % exports.size()]);
  }
  return 0;
}
