// What is one entity across units, and what its id rests on.
#include "query/project.h"

using namespace optree::test;

namespace {

const std::string header =
    "struct config { int size; }; enum { READY = 3 };\nint puts(const char *);\nstatic inline void say(void) "
    "{ puts(\"\"); }\n";

/// Two sources that share a header, compiled by relative paths from a build folder.
void write_checkout(const Workspace& workspace, const std::string& root) {
  workspace.write(root + "/src/config.h", header);
  for (const std::string name : {"a", "b"})
    workspace.write(
        root + "/src/" + name + ".c",
        "#include \"config.h\"\nstatic void init(struct config *c) { say(); c->size = 1; }\nvoid " + name +
            "(void) { init(0); }\n");
  workspace.must("mkdir " + root + "/build");
}

std::string ids_in(const Workspace& workspace, const std::string& folder) {
  return workspace.must("optree decls --json " + folder + " | jq -r '.[] | .name + \" \" + .id' | sort");
}

}  // namespace

TEST_CASE("a static of one name in two sources is two entities") {
  const Project project;
  for (const std::string name : {"a", "b"})
    project.add(name + ".c",
                "static int n; static void init(void) { n = 1; }\nvoid " + name + "(void) { init(); }");
  CHECK(project.json("calls --each --to init", "map(.callee_id) | unique | length") == "2");
  CHECK(project.json("uses --each n", "map(.id, .in_id) | unique | length") == "4");
  CHECK(project.json("uses --each n", "map(.kind) | unique") == R"(["variable"])");
}

TEST_CASE("records on one line of two headers of one name are two types, even with equal text") {
  const Project project;
  const bool is_in_own_folder = GENERATE(false, true);
  for (const std::string name : {"a", "b"}) {
    project.write(name + "/config.h", "struct config { int size; };\n");
    const std::string source =
        "#include \"config.h\"\nint " + name + "(struct config *c) { return c->size; }";
    is_in_own_folder ? project.add_in(name, source) : project.add(name + "/" + name + ".c", source);
  }
  CHECK(project.json("decls --name config", "map(.id) | unique | length") == "2");
  CHECK(project.json("uses a/config.h:config::size", "map(.in)") == R"(["a"])");
}

TEST_CASE("a header is one file by whatever path and link the units reach it") {
  const Project project;
  project.write("include/h.h", header);
  project.must("ln -s include linked");
  project.add("a.c", "#include \"include/h.h\"");
  project.add("b.c", "#include <h.h>", "-I\"$PWD/linked\"");
  project.add_in("sub", "#include \"../include/h.h\"");
  CHECK(project.ask("calls") == "include/h.h:3: say calls puts\n");
  CHECK(project.json("decls --name config", "length") == "1");
}

TEST_CASE("ids stay the same in another checkout, in another order, and after lines move") {
  const Workspace workspace;
  for (const std::string root : {"one", "elsewhere/other"}) {
    write_checkout(workspace, root);
    workspace.must("cd " + root + "/build && gcc -fplugin=optree.so -c \"$PWD\"/../src/*.c");
  }
  const std::string ids = ids_in(workspace, "one");
  CHECK(ids_in(workspace, "elsewhere") == ids);
  CHECK(ids_in(workspace, "one/build/b.optree.json one/build/a.optree.json") == ids);
  workspace.must(
      "cd one/build && sed -i '1i /* A new line. */' ../src/* && gcc -fplugin=optree.so -c ../src/*.c");
  const auto named = [&](const std::string& text) { return text.substr(text.find("READY")); };
  CHECK(named(ids_in(workspace, "one")) == named(ids));
}

TEST_CASE("a header stays one entity when ccache serves some objects from another checkout") {
  const Workspace workspace;
  const std::string build =
      "CCACHE_DIR=\"$OLDPWD/cache\" ccache gcc -fplugin=\"$LD_LIBRARY_PATH/optree.so\" "
      "-fplugin-arg-optree-embed -c ../src/";
  write_checkout(workspace, "one");
  write_checkout(workspace, "two");
  workspace.must("cd one/build && " + build + "a.c && " + build + "b.c");
  const std::string ids = ids_in(workspace, "one");
  workspace.must("echo 'void more(void);' >> two/src/b.c && cd two/build && " + build + "a.c && " + build +
                 "b.c && optree extract *.o -o ../../x");
  REQUIRE(workspace.must("jq -r .unit.provenance.folder x/* | sort -u | wc -l") == "2\n");
  workspace.must(GENERATE("true", "rm -r one", "rm -r one two"));
  CHECK(workspace.must("optree calls --to puts x 2>/dev/null") == "../src/config.h:3:32: say calls puts\n");
  CHECK(workspace.must("optree decls --json x | jq -r '.[] | .name + \" \" + .id' | grep -v ^more | sort") ==
        ids);
}

TEST_CASE("without a recorded folder, a relative source belongs to its export, and a header is shared") {
  const Project project;
  project.write("h.h", header);
  for (const std::string name : {"p", "q"}) {
    project.add_in(name, "#include \"../h.h\"\nstatic int n; int main(void) { say(); n = 1; }");
    project.must("jq 'del(.unit.provenance)' x/" + name + ".optree.json > bare && mv bare x/" + name +
                 ".optree.json");
  }
  CHECK(project.json("uses n", "map(.id) | unique | length") == "2");
  CHECK(project.ask("calls --to puts") == "../h.h:3: say calls puts\n");
}

TEST_CASE("two sources that a prefix map gives one path are still two") {
  const Project project;
  for (const std::string name : {"p", "q"})
    project.add_in(name, "static int n; int " + name + "(void) { return n; }",
                   "-ffile-prefix-map=\"$PWD\"=.");
  CHECK(project.json("uses --each n", "map(.id) | unique | length") == "2");
}

TEST_CASE("a template's instantiations for two sources' own classes of one name are two functions") {
  const Project project;
  project.write("h.h",
                "template <class T> void run() { T::go(); }\ntemplate <class T> static void shared() {}\n");
  for (const std::string name : {"a", "b"})
    project.add(name + ".cpp", "#include \"h.h\"\nnamespace { struct X { static void go() {} }; }\nvoid " +
                                   name + "() { run<X>(); shared<int>(); }");
  CHECK(project.json("calls --to run", "map(.callee_id) | unique | length") == "2");
  CHECK(project.json("calls --to shared", "map(.callee_id) | unique | length") == "1");
}

TEST_CASE("diff pairs the statics of files of one name across checkouts, and follows a moved file") {
  const Workspace workspace;
  for (const std::string root : {"old", "new"}) {
    const bool is_new = root == "new";
    workspace.write(root + "/a/util.c",
                    std::string("static int f(void) { return ") + (is_new ? "2" : "1") + "; }");
    workspace.write(root + "/b/util.c",
                    std::string("static int f(void) { return ") + (is_new ? "3" : "2") + "; }");
    workspace.write(root + (is_new ? "/c/moved.c" : "/c/first.c"), "static int g(void) { return 4; }");
    workspace.must("for folder in " + root + "/*; do (cd $folder && gcc -fplugin=optree.so -c *.c); done");
  }
  CHECK(
      workspace.must("optree diff --json old new | jq -c 'map([.change, .name, .details[].text]) | sort'") ==
      R"([["changed","f","integer_cst 1 : int","integer_cst 2 : int"],["changed","f","integer_cst 2 : int","integer_cst 3 : int"]])"
      "\n");
}
