// Which file an export goes to, and what it records of its compile.
#include <unistd.h>

#include "model/digest.h"
#include "support/catch.h"

using namespace optree;
using namespace optree::test;

namespace {

const std::string gcc = "gcc -fplugin=optree.so ";
const std::string out = "-fplugin-arg-optree-out=";

struct Units : Workspace {
  Units() {
    write("x/u.c", "int in_y(void); int main(void) { return in_y(); }\n");
    write("y/u.c", "int in_y(void) { return 0; }\n");
    write("u.c", "#include \"u.h\"\nint f(void) { return N; }\n");
    write("u.h", "#ifndef N\n#define N 1\n#endif\n");
  }

  /// A line for each export below the folder, with its source and its object or other output.
  std::string owners() const {
    return must(R"(find . -name '*.optree.json' |
        xargs -r jq -r '.unit | .source + " " + (.provenance | .object // .output)' | sort)");
  }
  std::string provenance(const std::string& filter, const std::string& file = "u.optree.json") const {
    return must("jq -c '.unit.provenance | " + filter + "' " + file);
  }
};

}  // namespace

TEST_CASE_METHOD(Units, "an export records its folder, its object and the hash of each file that was read") {
  const std::string mode = GENERATE("", "-pipe", "-save-temps", "@options");
  write("options", "-O1");
  must(gcc + mode + " -c u.c");
  CHECK(provenance(".folder") == must("jq -n --arg here \"$PWD\" '$here'"));
  CHECK(provenance(".object") == "\"u.o\"\n");
  CHECK(provenance(R"([.sources[] | select(.path | startswith("u.")) | .path, .hash])") ==
        R"(["u.c",")" + digest(read("u.c")) + R"(","u.h",")" + digest(read("u.h")) + "\"]\n");
}

TEST_CASE("the stored hash is XXH3, whose value is fixed") { CHECK(digest("") == "2d06800538d394c2"); }

TEST_CASE_METHOD(Units,
                 "text that was preprocessed elsewhere claims no source, and embeds no temporary name") {
  must("gcc -E u.c -o first.i && mkdir farm && cp first.i farm/second.i");
  must(gcc + "-fplugin-arg-optree-embed -c first.i && cd farm && " + gcc +
       "-fplugin-arg-optree-embed -c second.i");
  CHECK(read("first.o") == read("farm/second.o"));
  CHECK(provenance("[.object, .sources]", "first.optree.json") == "[\"first.o\",null]\n");
}

TEST_CASE_METHOD(Units, "paths follow the prefix maps as debug information does") {
  const std::string map = GENERATE("-fdebug-prefix-map", "-ffile-prefix-map");
  for (const std::string checkout : {"one", "another"}) {
    must("mkdir " + checkout + " && cp u.[ch] " + checkout + " && cd " + checkout + " && " + gcc + map +
         R"(="$PWD"=/src -fplugin-arg-optree-embed -c "$PWD/u.c" -o "$PWD/u.o")");
  }
  CHECK(read("one/u.optree.json") == read("another/u.optree.json"));
  CHECK(read("one/u.o") == read("another/u.o"));
  CHECK(provenance("[.folder, .object, .sources[0].path]", "one/u.optree.json") ==
        R"(["/src","/src/u.o","/src/u.c"])"
        "\n");
}

TEST_CASE_METHOD(Units, "two sources of one name in one command both keep their exports, build after build") {
  const std::string folder = GENERATE("", "-fplugin-arg-optree-out=all/ ");
  must("for n in 1 2; do " + gcc + folder + "x/u.c y/u.c -o prog; done");
  CHECK(owners() == "x/u.c prog\ny/u.c prog\n");
}

TEST_CASE_METHOD(Units, "a program that is built from another source loses the export of the old one") {
  must(gcc + "x/u.c y/u.c -o prog && " + gcc + "y/u.c -shared -o prog");
  CHECK(owners() == "y/u.c prog\n");
}

TEST_CASE_METHOD(Units, "two objects of one stem both keep their exports, also when they are built at once") {
  const std::string between = GENERATE(";", "&");
  const std::string folder = GENERATE("", "-fplugin-arg-optree-out=all/ ");
  for (int build = 0; build < 3; ++build) {
    must(gcc + folder + "-c u.c -o u.o " + between + gcc + folder + "-c u.c -fPIC -o u.lo; wait");
    CHECK(owners() == "u.c u.lo\nu.c u.o\n");
  }
}

TEST_CASE_METHOD(Units, "an object has one export, whichever source and folder it was last built from") {
  must(gcc + "-c x/u.c && cd y && " + gcc + "-c u.c -o ../u.o");
  CHECK(owners() == "u.c ../u.o\n");
}

TEST_CASE_METHOD(Units,
                 "an object's export replaces that of a look at its assembly, and not the other way round") {
  must(gcc + "-S u.c && " + gcc + "-c u.c");
  CHECK(owners() == "u.c u.o\n");
  must(gcc + "-S -DN=2 u.c");
  CHECK(owners() == "u.c u.o\nu.c u.s\n");
  CHECK(provenance(".object") == "\"u.o\"\n");
}

TEST_CASE_METHOD(Units, "a failed compile removes only its own export") {
  must(gcc + "-c u.c && " + gcc + "-c u.c -o u.lo");
  CHECK(run(gcc + "-c u.c -DN= -Dreturn=? -o u.lo").status == 1);
  CHECK(owners() == "u.c u.o\n");
}

TEST_CASE_METHOD(Units, "one file for several sources is an error, as it is for -c -o") {
  write("list", "x/u.c y/u.c");
  const std::string sources =
      GENERATE("-c u.c x/u.c", "x/u.c y/u.c -o prog", "@list", "-fsyntax-only -x c u.h list");
  const Outcome outcome = run(gcc + out + "one.json " + sources);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, contains("out=one.json holds one unit"));
  CHECK(!has("one.json"));
}

TEST_CASE_METHOD(Units, "one file serves one source among objects, options' files and assembly") {
  write("s.s", ".section .note.GNU-stack,\"\",@progbits\n");
  must("gcc -c y/u.c -o y.o && " + gcc + out + "one.json -include u.h -MD -MT u.c x/u.c y.o s.s -o prog");
  CHECK(provenance(".output", "one.json") == "\"prog\"\n");
}

TEST_CASE_METHOD(Units,
                 "a probe of the compiler neither replaces an export nor fails in a read-only folder") {
  const std::string probe = GENERATE("-c u.c -o /dev/null", "-S u.c -o - >/dev/null");
  must(gcc + "-c u.c");
  const std::string before = read("u.optree.json");
  must(gcc + "-DN=2 " + probe);
  CHECK(read("u.optree.json") == before);
  CHECK(owners() == "u.c u.o\n");
  const std::string as_user = ::geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-all " : "";
  CHECK(run("cd y && chmod 555 . && " + as_user + gcc + probe + "; s=$?; chmod 755 .; exit $s").status == 0);
}

TEST_CASE_METHOD(Units,
                 "a rebuild removes the exports of earlier looks, and takes the name from an outdated object "
                 "that is gone") {
  must(gcc + "-c u.c && " + gcc + "-fsyntax-only -c u.c && " + gcc + "-S u.c && " + gcc + "-c u.c");
  CHECK(owners() == "u.c u.o\n");
  must("rm u.o && sleep 0.02 && echo 'int more;' >>u.c && " + gcc + "-c u.c -o u.lo");
  CHECK(owners() == "u.c u.lo\n");
}

TEST_CASE_METHOD(Units, "a stream is not recorded as a source") {
  must(gcc + "-xc -c /dev/stdin -o u.o <y/u.c");
  CHECK(provenance("[.sources[]?.path | select(startswith(\"/dev\"))]") == "[]\n");
}
