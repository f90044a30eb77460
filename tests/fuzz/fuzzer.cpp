// The libFuzzer entry. It reads exports, or dumps if OPTREE_FUZZ_EXPORT names the export to compare them
// with.
#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.h"
#include "io/input_file.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const path = std::getenv("OPTREE_FUZZ_EXPORT");
  static const std::string json = path != nullptr ? optree::read_file(path) : "";
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  path != nullptr ? optree::test::try_dump(input, json) : optree::test::try_export(input);
  return 0;
}
