// Exports that other tools compressed with zstd.
#include "io/file_kind.h"
#include "support/catch.h"

namespace optree::test {
namespace {

class Exported : public Workspace {
 public:
  Exported() {
    write("a.c", "int twice(int x) { return 2 * x; }\n");
    must("gcc -fplugin=optree.so -c a.c && mv a.optree.json plain && mkdir folder");
  }
};

TEST_CASE("an export reads the same in several frames, after a skippable one and with the longest window") {
  const std::string command = GENERATE(
      "pzstd -c plain", "cat plain | zstd --long=31", "head -c 3 plain | zstd; tail -c +4 plain | zstd",
      R"(printf '\137*M\030\002\0\0\0xy'; zstd </dev/null; zstd <plain; printf 'P*M\030\0\0\0\0')");
  CAPTURE(command);
  const Exported exported;
  exported.must("{ " + command + "; } >folder/a.json.zst");
  CHECK(begins_with(exported.path("folder/a.json.zst"), export_opening));
  CHECK(exported.must("optree verify folder") == "1 export is sound\n");
  CHECK(exported.must("optree print - <folder/a.json.zst") == exported.must("optree print plain"));
  CHECK(exported.must("optree draw folder/a.json.zst") == exported.must("optree draw plain"));
}

TEST_CASE("zstd data that cannot be read is refused with its cause") {
  const auto [command, cause] = GENERATE(table<std::string, std::string>({
      {R"(printf '(\265/\375\0\260\1\0\0')", "needs a window larger than the limit of 2 GiB"},
      {R"(printf '(\265/\375\1\0\7\1\0\0')", "needs a dictionary"},
      {R"(printf 'P*M\030\377\0\0\0')", "the zstd data is cut short"},
      {"{ head -c 70M /dev/zero | tr '\\0' ' '; cat plain; } | zstd --long=31",
       "unpacks to over 1000 times its size"},
  }));
  const Exported exported;
  const Outcome outcome = exported.run(command + " >a.zst && optree verify a.zst");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, contains(cause));
}

}  // namespace
}  // namespace optree::test
