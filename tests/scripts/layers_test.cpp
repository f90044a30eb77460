// The build refuses an include against the layers.
#include "support/catch.h"

using namespace optree::test;

TEST_CASE("a layer builds as it is, and not with a header of a layer above or beside it") {
  const Workspace workspace;
  // Of the steps of a build, only those that check includes are run.
  workspace.must(
      "cp -r \"$SOURCE\"/CMakeLists.txt \"$SOURCE\"/converter \"$SOURCE\"/plugin \"$SOURCE\"/LICENSE . && "
      "cmake -S . -B build -G Ninja -DOPTREE_TESTS=OFF");
  const auto check = [&](const std::string& target) {
    return workspace.run("cd build && ninja -t commands optree optree_plugin | grep 'check_includes.*" +
                         target + ".includes' >step && sh step 2>&1");
  };
  for (const auto& [target, file, header] :
       {std::tuple("converter/optree_model", "converter/model/text.cpp", "\"io/file_kind.h\""),
        {"converter/optree_io", "converter/io/input_file.h", "\"../json/writer.h\""},
        {"converter/optree_print", "converter/print/print.cpp", "<optree/query.h>"},
        {"converter/optree_code", "converter/include/optree/code.h", "\"optree/project.h\""},
        {"plugin/optree_plugin", "plugin/gcc.h", "\"builds/folder.h\""}}) {
    CHECK(check(target).status == 0);
    const std::string text = workspace.read(file);
    workspace.write(file, text + "#include " + header + '\n');
    CHECK_THAT(check(target).out, contains("layer") && contains(file));
    workspace.write(file, text);
  }
}
