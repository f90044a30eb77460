// The examples on the pages about the model and the format are what the tools produce.
#include "support/catch.h"
#include "support/pages.h"

using namespace optree::test;

TEST_CASE("the tree on the model's page is what print shows") {
  const Workspace workspace;
  workspace.write("unit.c", block(workspace, "docs/model.md", 1));
  workspace.compile("unit.c");
  CHECK(workspace.must("optree print unit.c.json | sed '1,2d; s/  ; .*//'") ==
        block(workspace, "docs/model.md", 2));
}

TEST_CASE("the file on the format's page is what the plugin writes") {
  const Workspace workspace;
  workspace.write("unit.c", block(workspace, "docs/format.md", 1));
  workspace.compile("unit.c");
  CHECK(workspace.must("sed '2s/\"gcc\".*/…/; 3s/{.*/{…}},/' unit.c.json") ==
        block(workspace, "docs/format.md", 2));
}

TEST_CASE("the README's example runs") {
  const Workspace workspace;
  workspace.must("ln -s \"$LD_LIBRARY_PATH\" build && mkdir docs && ln -s \"$SOURCE/docs/examples\" docs/");
  CHECK_THAT(workspace.must("set -e\n" + block(workspace, "README.md", 2)), contains("call_expr @printf"));
}

TEST_CASE("each link in the docs leads to a file") {
  const Workspace workspace;
  CHECK(workspace.must(R"(cd "$SOURCE"; for page in README.md docs/*.md; do
      grep -oP '\]\(\K[^):#]+(?=[)#])' "$page" | while read -r link; do test -e "${page%"${page##*/}"}$link" || echo "$page: $link"; done
    done)") == "");
}
