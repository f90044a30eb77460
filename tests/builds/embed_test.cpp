// Exports inside binaries: the plugin's `embed` and `optree extract`.
#include "support/catch.h"
#include "system/binary.h"

namespace optree::test {
namespace {

const std::string embed = " -fplugin=optree.so -fplugin-arg-optree-embed ";

class Sources : public Workspace {
 public:
  Sources() {
    write("main.c", "int helper(int);\nint main(void) { return helper(0); }\n");
    write("helper.cpp",
          "int twice(int x) { return 2 * x; }\nextern \"C\" int helper(int x) { return twice(x); }\n");
  }

  /// Makes made.o, whose section holds these bytes.
  void make_object(const std::string& section) const {
    write("section", section);
    must("gcc -c main.c -o made.o && objcopy --add-section .debug_optree=section made.o");
  }
  void check_holds_both(const std::string& binary) const {
    CAPTURE(binary);
    CHECK_THAT(must("rm -rf out && optree extract " + binary + " -o out"), contains("2 exports extracted"));
    must("cmp main.optree.json out/main.c-* && cmp helper.optree.json out/helper.cpp-*");
  }
  void check_refused(const std::string& file, const std::string& message) const {
    const Outcome outcome = run("optree extract " + file + " -o out");
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, contains("optree: " + file) && contains(message));
    CHECK(outcome.err.find('\n') + 1 == outcome.err.size());
    CHECK(run("find out -type f").out.empty());
  }
};

std::string export_of(const std::string& source) {
  return R"({"format":"optree","version":1,"unit":{"source":")" + source + R"(","language":"c"}})";
}

TEST_CASE("objects, archives, shared libraries and executables give back the side files") {
  const Sources sources;
  sources.must("gcc -O2 -g -fPIC -ffunction-sections -c main.c helper.cpp" + embed);
  sources.must(
      "echo text >odd && ar rc all.a main.o odd helper.o && gcc -shared -o all.so main.o helper.o &&"
      "gcc -Wl,--gc-sections -o program main.o helper.o && ./program && ld -r -o all.o "
      "main.o helper.o");
  for (const std::string binary : {"main.o helper.o", "all.a", "all.so", "program", "all.o", "all.a program"})
    sources.check_holds_both(binary);
}

TEST_CASE("archives give their exports when they are thin, nested or both") {
  const Sources sources;
  sources.must("gcc -c main.c helper.cpp" + embed +
               R"(&& mkdir lib && cp helper.o lib/a_helper_with_a_long_name.o &&
    ar rc inner.a lib/a_*.o && ar rc middle.a inner.a && ar rc outer.a main.o middle.a &&
    ar rcT lib/thin.a main.o lib/a_*.o && ar rcT of_thin.a lib/thin.a && ar rcT lib/of_plain.a main.o inner.a &&
    ar rcT of_nested.a outer.a && ar rcT absolute.a "$PWD/main.o" "$PWD/helper.o")");
  for (const char* archive :
       {"outer.a", "lib/thin.a", "of_thin.a", "lib/of_plain.a", "of_nested.a", "absolute.a"})
    sources.check_holds_both(archive);

  sources.must("rm -r out lib/a_*.o && ar rb a_helper_with_a_long_name.o inner.a main.o");
  CHECK_THAT(sources.run("optree extract lib/thin.a -o out").err,
             contains("cannot read lib/thin.a(a_helper_with_a_long_name.o): No such file"));
  sources.check_refused("lib/of_plain.a", "it has changed since the thin archive was made");
}

TEST_CASE("archives that nest without end are refused or read once") {
  const Sources sources;
  sources.must("gcc -c main.c" + embed +
               "&& ar rc 0.a main.o && for n in $(seq 32); do ar rcS $n.a $((n - 1)).a; done");
  sources.check_refused("32.a", "archives nest deeper than 32");
  sources.must("cp main.o self.a && ar rcT thin.a self.a main.o && mv thin.a self.a");
  CHECK(embedded_exports(sources.path("self.a")) == std::vector{sources.read("main.optree.json")});
}

TEST_CASE("a link with --gc-sections keeps the export of an unused object, and nothing else of it") {
  const std::string linker = GENERATE("bfd", "gold");
  const std::string debug = GENERATE("-g0", "-g");
  const Sources sources;
  sources.write("main.c", "int main(void) { return 0; }\n");
  sources.write("helper.cpp",
                "const char* unused_data = \"unused text\";\nint unused_code() { return 1; }\n");
  // conda-forge's GCC passes its linker an option that gold does not know.
  if (linker == "gold" && sources.run("gcc -fuse-ld=gold main.c 2>&1 | grep -q 'unknown option'").status == 0)
    return;
  const std::string build =
      "gcc " + debug + " -fuse-ld=" + linker + " -Wl,--gc-sections,--build-id=none main.o helper.o -o ";
  const std::string compile = "gcc -c main.c helper.cpp " + debug;
  sources.must(compile + " && " + build + "plain && " + compile + embed + "&& " + build + "program");
  sources.check_holds_both("program");
  sources.must(
      "nm plain >symbols && nm program | cmp - symbols && ! grep unused symbols &&"
      "objcopy -O binary plain && objcopy -O binary program && cmp plain program");
}

TEST_CASE("an export is debug information to strip and objcopy") {
  const Sources sources;
  sources.must("gcc -g -c main.c helper.cpp" + embed + R"(&& gcc main.o helper.o -o program &&
    objcopy --only-keep-debug program program.debug && strip program -o stripped && strip -g program -o lean &&
    strip -g main.o -o main.lean && gcc -s main.o helper.o -o never && ./stripped)");
  for (const char* binary : {"stripped", "lean", "never"}) sources.check_refused(binary, "and so does strip");
  sources.check_refused("main.lean", "holds no export");
  sources.check_holds_both("program.debug");
  CHECK(sources.run("readelf -aw program").err.empty());
}

TEST_CASE("an export comes out of a section that was compressed at any step") {
  const std::string method = GENERATE("zlib", "zlib-gnu", "zstd");
  CAPTURE(method);
  const Sources sources;
  // A section is compressed only if that makes it smaller, so this one needs padding.
  sources.must("gcc -c helper.cpp" + embed + "&& gcc -S main.c" + embed +
               R"(&& printf '.section .debug_optree\n.zero 9000\n' >>main.s && gcc -c main.s -o plain.o)");
  const std::string option = "--compress-debug-sections=" + method;
  sources.must("gcc -c main.s -Wa," + option + " && gcc main.o helper.o -o relinked");
  std::vector<std::string> compressed = {"main.o"};
  // The ld and objcopy of binutils 2.40 crash on some data when they compress with zstd.
  if (method != "zstd") {
    sources.must("gcc plain.o helper.o -o program -Wl," + option +
                 " && ld -r plain.o helper.o -o all.o && objcopy " + option + " all.o");
    compressed.insert(compressed.end(), {"program", "all.o"});
  }
  for (const std::string& binary : compressed) {
    CHECK_THAT(sources.must("readelf -tW " + binary),
               contains(method == "zlib-gnu" ? ".zdebug_optree" : "COMPRESSED"));
    sources.check_holds_both(binary == "main.o" ? "main.o helper.o" : binary);
  }
  sources.check_holds_both("relinked");
}

TEST_CASE("a compressed section that would unpack to far more than any export is refused") {
  const Sources sources;
  sources.must(
      "head -c 70M /dev/zero >zeros && gcc -c main.c && objcopy --add-section .debug_optree=zeros main.o &&"
      "objcopy --compress-debug-sections=zstd main.o");
  sources.check_refused("main.o", "unpacks to over 1000 times its size");
}

// The release with format 1 compiled "int from_format_1(void) { return 1; }" for x86-64.
TEST_CASE("an object with an export of format 1 still extracts, also when linked with new ones") {
  const Sources sources;
  sources.must("cp \"$SOURCE/tests/inputs/version1_embedded.o\" old.o && optree extract old.o -o alone");
  CHECK_THAT(sources.must("optree print alone/*"), contains("from_format_1"));
  if (!sources.must("gcc -dumpmachine").starts_with("x86_64")) return;
  sources.must("gcc main.c helper.cpp old.o -o program" + embed + "&& optree extract program -o out");
  CHECK(sources.must("optree verify out") == "3 exports are sound\n");
}

TEST_CASE("the library gets the texts of a binary's exports, and none from any other file") {
  const Sources sources;
  sources.must("gcc -c main.c helper.cpp" + embed +
               "&& ar rc all.a main.o helper.o && gcc -c main.c -o bare.o");
  CHECK(embedded_exports(sources.path("all.a")) ==
        std::vector{sources.read("main.optree.json"), sources.read("helper.optree.json")});
  CHECK(embedded_exports(sources.path("bare.o")).empty());
  CHECK(embedded_exports(sources.path("main.c")).empty());
}

TEST_CASE("embedding changes nothing that is loaded at run time") {
  const Sources sources;
  const std::string build = "gcc -O2 -Wl,--build-id=none main.c helper.cpp -o ";
  sources.must(build + "plain && " + build + "embedded" + embed);
  sources.must("objcopy -O binary plain && objcopy -O binary embedded && cmp plain embedded");
}

TEST_CASE("with -flto the objects hold exports, and extract says why the linked file does not") {
  const Sources sources;
  sources.must("gcc -flto -c main.c helper.cpp" + embed + "&& gcc -flto main.o helper.o -o program" + embed);
  sources.check_refused("program", "An -flto link drops exports");
  sources.must("optree extract helper.o -o out && cmp helper.optree.json out/*");
}

TEST_CASE("embed does no harm where GCC makes no object") {
  const Sources sources;
  for (const char* mode : {"-fsyntax-only", "-E", "-x c-header", "-c -fcompare-debug", "-c -pipe"})
    CHECK(sources.run("gcc" + embed + mode + " main.c").err.empty());
}

TEST_CASE("an export of another word size comes out too") {
  const Sources sources;
  sources.make_object(pack_frame(export_of("a.c")));
  for (const std::string target : {"elf32-little", "elf32-big", "elf64-big"}) {
    sources.must("objcopy -I binary -O " + target + " --rename-section .data=.debug_optree section other.o");
    CHECK(sources.must("optree extract other.o -o out >&2 && cat out/*") == export_of("a.c"));
  }
}

TEST_CASE("extracting again replaces the exports of that binary alone") {
  const Sources sources;
  sources.make_object(pack_frame(export_of("x/a.c")) + '\0' + pack_frame(export_of("y/a.c")));
  sources.must("cp made.o other.o && optree extract made.o -o out && optree extract other.o -o out");
  sources.make_object(pack_frame(export_of("b.c")));
  CHECK(sources.must("optree extract made.o -o out --json | jq '.exports | length'") == "1\n");
  CHECK(sources.must("ls out | cut -d- -f1") == "a.c\na.c.2\nb.c\n");
}

TEST_CASE("extract writes only inside its folder, whatever the names") {
  const Sources sources;
  std::string section;
  for (const std::string& name : {std::string("../up.c"), sources.path("root.c"), std::string(".."),
                                  std::string("-\x1b[2J\xff é.c"), std::string(1000, 'n'), std::string()})
    section += pack_frame(export_of(name));
  sources.make_object(section);
  sources.must("mkdir deep && optree extract made.o -o deep/out");
  CHECK(sources.must("find . -name '*.json' | cut -d- -f1 | cut -c-24 | sort") ==
        "./deep/out/_.\n./deep/out/___2J__é.c\n./deep/out/nnnnnnnnnnnnn\n./deep/out/root.c\n./deep/out/unit\n"
        "./deep/out/up.c\n");

  sources.write("precious", "kept");
  sources.must("ln -sf ../../precious deep/out/up.c-* && optree extract made.o -o deep/out");
  CHECK(sources.read("precious") == "kept");
}

TEST_CASE("a file that is no binary, or has no export, gets one message") {
  const Sources sources;
  sources.must("gcc -c main.c && mkfifo pipe && touch empty");
  sources.check_refused("main.o", "compile with -fplugin-arg-optree-embed");
  sources.check_refused("main.c", "not an ELF file or an archive");
  sources.check_refused("empty", "not an ELF file or an archive");
  CHECK_THAT(sources.run("optree extract pipe -o out").err, contains("cannot read pipe: not a regular file"));
}

TEST_CASE("a damaged section gets one message with its place") {
  const Sources sources;
  const std::string frame = pack_frame(export_of("a.c"));
  std::string flipped = frame;
  flipped[frame.size() / 2] ^= 1;
  // A frame that states a size in eight bytes, and then has one empty block.
  const auto stating = [](char gibibytes) {
    return std::string("\x28\xb5\x2f\xfd\xc0\0\0\0\0", 9) + static_cast<char>(gibibytes << 6) +
           std::string("\0\0\0\0\1\0\0", 7);
  };
  const std::pair<std::string, std::string> cases[] = {
      {flipped, "section .debug_optree, byte 0: damaged zstd data"},
      {frame + frame.substr(0, 20), "byte " + std::to_string(frame.size()) + ": damaged zstd data"},
      {pack_frame("#!/bin/sh"), "byte 0: not an export"},
      {stating(3), "larger than the limit of 2 GiB"},
      {stating(1) + stating(1) + stating(1), "its exports would take more than 2 GiB"}};
  for (const auto& [section, message] : cases) {
    sources.make_object(section);
    sources.check_refused("made.o", message);
  }
}

TEST_CASE("an object or an archive that is cut short anywhere is refused") {
  const Sources sources;
  sources.must("gcc -c main.c helper.cpp" + embed + "&& ar rc all.a main.o helper.o");
  for (const char* name : {"main.o", "all.a"}) {
    const std::string whole = sources.read(name);
    for (std::size_t size = 1; size < whole.size(); size += 97) {
      CAPTURE(name, size);
      sources.write("cut", whole.substr(0, size));
      sources.check_refused("cut", "");
    }
  }
  const std::string archive = sources.read("all.a");
  sources.write("cut", archive.substr(0, archive.find("helper.o/") + 30));
  sources.check_refused("cut", "damaged archive");
  sources.write("cut", archive.substr(0, archive.find("helper.o/") + 62));
  sources.check_refused("cut", "(helper.o): the archive is cut short");
}

TEST_CASE("no changed byte in an object's headers crashes extract or alters the export") {
  const Sources sources;
  sources.must("gcc -c main.c" + embed);
  const std::string whole = sources.read("main.o");
  constexpr std::size_t file_header = 64;
  constexpr std::size_t section_table = 900;
  for (std::size_t step = 0; step < file_header + section_table; step += step < file_header ? 1 : 5) {
    CAPTURE(step);
    std::string changed = whole;
    changed[step < file_header ? step : whole.size() - step + file_header - 1] ^= '\xff';
    sources.write("changed.o", changed);
    const int status = sources.run("optree extract changed.o -o out && cmp out/* main.optree.json").status;
    CHECK((status == 0 || status == 2));
  }
}

}  // namespace
}  // namespace optree::test
