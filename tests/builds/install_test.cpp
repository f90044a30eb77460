// `cmake --install`, and what other projects find afterwards.
#include "support/catch.h"

namespace optree::test {
namespace {

const std::string install = R"sh(cmake --install "$(dirname "$(command -v optree)")" --prefix )sh";

TEST_CASE("an install that was moved serves optree flags, find_package and pkg-config") {
  const Workspace workspace;
  workspace.must(install + "first && mv first prefix && test -s prefix/share/optree/optree.schema.json");
  workspace.write("a.c", "int answer(void) { return 42; }\n");
  CHECK_THAT(workspace.must("prefix/bin/optree flags"), contains("-fplugin=" + workspace.path("prefix/lib")));
  workspace.must("unset LD_LIBRARY_PATH; gcc $(prefix/bin/optree flags) -c a.c");

  // A compiler with its own sysroot does not look where the system keeps what libdw needs.
  workspace.must(
      "LDFLAGS=-Wl,-rpath-link,$(pkg-config --variable=libdir libdw) "
      "cmake -S \"$SOURCE/tests/builds/consumer\" -B consumer -G Ninja -DCMAKE_PREFIX_PATH=\"$PWD/prefix\""
      " -DCMAKE_CXX_COMPILER=g++ && cmake --build consumer --target list_functions exported");
  CHECK(workspace.must("consumer/list_functions a.optree.json") == "answer\n");
  CHECK(workspace.must("consumer/list_functions consumer/CMakeFiles/exported.dir/*.optree.json") ==
        "twice\n");

  workspace.must(
      "export PKG_CONFIG_PATH=$(echo prefix/lib*/pkgconfig); test -f $(pkg-config --variable=plugin optree) "
      "&&"
      "c++ -std=c++20 \"$SOURCE/tests/builds/consumer/list_functions.cpp\" $(pkg-config --cflags --libs "
      "optree)");
  CHECK(workspace.must("./a.out a.optree.json") == "answer\n");
}

TEST_CASE("only an install for the whole system links the plugin to where GCC and the loader look") {
  const Workspace workspace;
  for (const std::string prefix : {"/usr", "/usr/local"}) {
    workspace.must("rm -rf root; DESTDIR=$PWD/root " + install + prefix);
    workspace.must("test -f root$(realpath -s $(gcc -print-file-name=plugin))/optree.so");
    workspace.must("test -f root$(realpath $(dirname $(c++ -print-file-name=libc.so)))/optree.so");
  }
  workspace.must("rm -rf root; DESTDIR=$PWD/root " + install + "/opt/optree");
  CHECK(workspace.must("ls root") == "opt\n");
}

TEST_CASE("optree flags quotes for the shell and makes the folder absolute") {
  const Workspace workspace;
  workspace.write("sub/a.c", "int a;\n");
  workspace.must(
      "flags=$(optree flags --out \"it's here/\" --scope all --embed) && cd sub && eval gcc $flags -c a.c &&"
      "optree extract a.o -o out && cmp out/* ../it*/*");
  CHECK_THAT(workspace.run("optree flags --scope most").err, contains("takes project, used or all"));
}

}  // namespace
}  // namespace optree::test
