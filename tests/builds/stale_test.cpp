// Commands never answer from an export of other code than was built, and find the sources that it is of.
#include <sstream>

#include "optree/diagnostics.h"
#include "optree/io.h"
#include "support/catch.h"

using namespace optree;
using namespace optree::test;

namespace {

const std::string embed = "-fplugin-arg-optree-embed ";

struct Cached : Workspace {
  Cached() { edit(1); }

  /// The pauses keep the order of the files' times clear of the clock's ticks.
  void edit(int version, const std::string& before = "\n") const {
    must("sleep 0.02");
    write("src/a.c",
          before + "void v1(void), v2(void);\nvoid f(void) { v" + std::to_string(version) + "(); }\n");
    must("sleep 0.02");
  }
  void build(const std::string& flags = "") const {
    must("mkdir -p obj && CCACHE_DIR=\"$PWD/cache\" ccache gcc -fplugin=\"$LD_LIBRARY_PATH/optree.so\" " +
         flags + " -c src/a.c -o obj/a.o");
  }
  /// The last compile is a hit, which restores the object and not the export.
  void build_versions_1_2_1(const std::string& flags = "") const {
    for (const int version : {1, 2, 1}) {
      edit(version);
      build(flags);
    }
  }
};

}  // namespace

TEST_CASE_METHOD(Cached, "after a ccache hit, each command refuses the export of another version") {
  build_versions_1_2_1();
  write("dump", "");
  const std::string file = " obj/a.optree.json";
  for (const std::string command : {"calls obj", "uses f obj", "layout x obj", "decls obj", "stats obj",
                                    "verify obj", "draw --calls obj"}) {
    const Outcome outcome = run("optree " + command);
    CHECK((outcome.status == 2 && outcome.out.empty()));
    CHECK_THAT(outcome.err, contains("a.optree.json is stale") && contains("optree-embed"));
  }
  for (const std::string& command :
       {"print" + file, "draw" + file, "emit-c" + file, "convert -o -" + file, "transform -o -" + file,
        "compare" + file + " dump", "diff" + file + file})
    CHECK_THAT(run("optree " + command).err, contains("a.optree.json is stale"));
  must(
      "rm obj/a.o; export CCACHE_RECACHE=1; CCACHE_DIR=\"$PWD/cache\" ccache gcc "
      "-fplugin=\"$LD_LIBRARY_PATH/optree.so\" -c src/a.c -o obj/a.o");
  CHECK_THAT(must("optree calls obj"), contains("f calls v1"));
}

TEST_CASE_METHOD(
    Cached, "a stale export is also refused in a folder of exports, under a prefix map, and after a move") {
  const auto [flags, question] = GENERATE(table<std::string, std::string>(
      {{"-fplugin-arg-optree-out=all/", "optree calls all"},
       {"-fdebug-prefix-map=\"$PWD\"=.", "optree calls obj"},
       {"-ffile-prefix-map=\"$PWD\"=/usr/src/package", "cd obj && optree calls ."},
       {"", "mv \"$PWD\" \"$PWD.moved\"; optree calls obj; s=$?; mv \"$PWD.moved\" \"$PWD\"; exit $s"}}));
  build_versions_1_2_1(flags);
  CHECK_THAT(run(question).err, contains("is stale"));
}

TEST_CASE_METHOD(Cached, "after a ccache hit, commands take the export inside the object") {
  build_versions_1_2_1(embed);
  REQUIRE_THAT(read("obj/a.optree.json"), contains(R"("operands":["@v2"])"));
  const Outcome outcome = run("optree calls obj");
  CHECK((outcome.status == 0 && outcome.err.empty()));
  CHECK(outcome.out == "src/a.c:3:16: f calls v1\n");
}

TEST_CASE_METHOD(Cached, "an export that was edited in place wins over the one inside the object") {
  build(embed);
  must("sleep 0.02; sed -i 's/\"name\":\"f\"/\"name\":\"edited\"/' obj/a.optree.json");
  CHECK_THAT(must("optree print obj/a.optree.json"), contains("edited"));
}

TEST_CASE_METHOD(Cached, "an embedded export that ccache took for a source with another comment is refused") {
  edit(1, "\n");
  build(embed);
  edit(1, "// A comment.\n");
  build(embed);
  must("ar rc lib.a obj/a.o");
  for (const std::string command : {"calls obj", "extract obj/a.o -o out", "extract lib.a -o out"}) {
    const Outcome outcome = run("optree " + command);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, contains("carries a stale export") && contains("CCACHE_DEPEND"));
  }
}

TEST_CASE_METHOD(Cached, "a source that was edited or deleted and not yet rebuilt gets one note") {
  build(GENERATE(std::string(), embed));
  must("cp obj/a.optree.json obj/copy.optree.json");
  must(GENERATE("sleep 0.02; echo >> src/a.c", "rm src/a.c"));
  const Outcome outcome = run("optree calls obj");
  CHECK((outcome.status == 0 && outcome.out == "src/a.c:3:16: f calls v1\n"));
  CHECK_THAT(outcome.err, contains("note: ") && contains("src/a.c changed"));
  CHECK(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1);
}

TEST_CASE_METHOD(Cached, "touching, copying or stripping an object causes no refusal and no note") {
  build(GENERATE(std::string(), embed));
  must(std::string("sleep 0.02; touch src/a.c; sleep 0.02; ") +
       GENERATE("touch obj/a.o", "cp obj/a.o b.o && cp b.o obj/a.o", "strip obj/a.o"));
  const Outcome outcome = run("optree calls obj");
  CHECK((outcome.status == 0 && outcome.err.empty() && outcome.out == "src/a.c:3:16: f calls v1\n"));
}

TEST_CASE_METHOD(
    Cached, "copies of exports and binaries keep describing the old code, which diff compares with the new") {
  const std::string flags = GENERATE(std::string(), embed);
  build(flags);
  edit(2);
  must(
      "cp obj/a.optree.json obj/a.old.json && cp -r obj old && sleep 0.02 && touch old/a.o && mkdir lone && "
      "cp obj/a.optree.json lone");
  build(flags);
  for (const std::string copy : {"obj/a.old.json", "old", "lone"}) {
    CHECK_THAT(must("optree calls " + copy), contains("f calls v1"));
    const Outcome outcome = run("optree diff " + copy + " obj/a.optree.json");
    CHECK((outcome.status == 1 && outcome.err.empty()));
  }
  if (!flags.empty())
    CHECK_THAT(must("optree extract old/a.o -o out >/dev/null && optree calls out"), contains("f calls v1"));
}

TEST_CASE_METHOD(
    Cached,
    "print --source finds the sources from any folder, and moved or mapped ones below --source-root") {
  const std::string line = "// 3: void f(void) { v1(); }";
  build();
  CHECK_THAT(must("cd / && optree print --source \"$OLDPWD/obj/a.optree.json\""), contains(line));
  must(
      R"(gcc -fplugin=optree.so -ffile-prefix-map="$PWD"=/usr/src/package -c "$PWD/src/a.c" -o mapped.o && mkdir there && mv src there)");
  for (const std::string file : {"obj/a.optree.json", "mapped.optree.json"}) {
    CHECK_THAT(run("optree print --source " + file).err, contains("--source-root"));
    CHECK_THAT(must("optree print --source --source-root there " + file), contains(line));
  }
}

TEST_CASE_METHOD(Cached, "neither print nor a diagnostic shows a line of a file that has changed") {
  build();
  const auto diagnostic = [&] {
    const Module module = load(path("obj/a.optree.json"));
    std::ostringstream text;
    Diagnostics(module, text).warning(definition_of(module, "f"), "here");
    return text.str();
  };
  CHECK_THAT(diagnostic(), contains("3 | void f(void) { v1(); }"));
  edit(2);
  CHECK_THAT(diagnostic(), contains("warning: here") && !contains("void f"));
  const Outcome outcome = run("optree print --source obj/a.optree.json");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, contains("call_expr @v1") && !contains("// 3"));
  CHECK_THAT(outcome.err, contains("src/a.c changed"));
}

TEST_CASE_METHOD(Cached, "a folder of exports stands for its objects under a prefix map too") {
  const std::string flags =
      "-fplugin-arg-optree-out=ex/ -ffile-prefix-map=\"$PWD\"=" + std::string(GENERATE(". ", "/usr/src/x "));
  build_versions_1_2_1(flags + embed);
  CHECK_THAT(must("optree calls ex"), contains("f calls v1"));
}

TEST_CASE_METHOD(Cached,
                 "a source that an older file replaces, and a copy of a mapped build, are not refused") {
  must("cp src/a.c old.c && echo 'int more;' >>old.c");
  edit(2);
  build("-ffile-prefix-map=\"$PWD\"=.");
  must("sleep 0.02 && mv old.c src/a.c");
  CHECK_THAT(must("optree calls obj 2>&1"), contains("f calls v2") && contains("changed or went missing"));
  must("mkdir copy && cp obj/a.optree.json copy && sleep 0.02 && cp obj/a.o copy");
  CHECK_THAT(must("optree calls copy"), contains("f calls v2"));
}

TEST_CASE("the lines of a file that #line names are not shown after it has changed") {
  const Workspace workspace;
  workspace.write("g.y", "one\nORIGINAL\n");
  workspace.write("a.c", "#line 2 \"g.y\"\nint f(void) { return 1; }\n");
  CHECK_THAT(workspace.must("gcc -fplugin=optree.so -c a.c && optree print --source a.optree.json"),
             contains("ORIGINAL"));
  workspace.write("g.y", "one\nEDITED\n");
  CHECK_THAT(workspace.run("optree print --source a.optree.json").out, !contains("EDITED"));
}
