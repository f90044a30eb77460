// The model, its file format and its verifier, without the compiler.
#include "io/input_file.h"
#include "model/text.h"
#include "optree/editor.h"
#include "optree/io.h"
#include "optree/spell.h"
#include "optree/stack.h"
#include "optree/verify.h"
#include "support/catch.h"

using namespace optree;
using namespace optree::test;

namespace {

// int f(int a) { int x = a + 1; again: if (x) goto again; return x; }
const std::string sample = R"({"format":"optree","version":1,
"unit":{"source":"f.c","language":"c","stage":"pre-genericize"},
"definitions":[
[{"id":0,"op":"function_decl","operands":["@f"],"loc":[0,1,5]},
{"id":1,"parent":0,"register":"parm_decl","name":"a","type":0},
{"id":2,"parent":0,"register":"result_decl","type":0},
{"id":3,"parent":0,"register":"label_decl","name":"again"},
{"id":4,"parent":0,"op":"bind_expr"},
{"id":5,"parent":4,"register":"var_decl","name":"x","type":0},
{"id":6,"parent":4,"op":"load","type":0,"operands":[1]},
{"id":7,"parent":4,"op":"integer_cst","type":0,"attrs":{"value":"1"}},
{"id":8,"parent":4,"op":"plus_expr","type":0,"operands":[6,7],"loc":[0,1,26],"range":[1,24,1,28],"macro":0},
{"id":9,"parent":4,"op":"decl_expr","operands":[5,8]},
{"id":10,"parent":4,"op":"label_expr","operands":[3]},
{"id":11,"parent":4,"op":"load","type":0,"operands":[5]},
{"id":12,"parent":4,"op":"cond_expr","operands":[11]},
{"id":13,"parent":12,"op":"then"},
{"id":14,"parent":13,"op":"load","type":0,"operands":[1]},
{"id":15,"parent":13,"op":"goto_expr","operands":[3]},
{"id":16,"parent":12,"op":"else"},
{"id":17,"parent":4,"op":"load","type":0,"operands":[5]},
{"id":18,"parent":4,"op":"modify_expr","type":0,"operands":[2,17]},
{"id":19,"parent":4,"op":"return_expr","operands":[18]}]
],
"globals":{
"@f":{"register":"function_decl","name":"f","type":1,"attrs":{"linkage":"external"}}
},
"types":[
{"kind":"integer_type","name":"int","size":32,"align":32,"precision":32,"signed":true},
{"kind":"function_type","returns":0,"parameters":[0]},
{"kind":"real_type","name":{"hex":"ff00"},"size":64,"precision":64},
{"kind":"pointer_type","pointee":0}
],
"files":[
{"path":"f.c"}
],
"macros":[
{"name":"NEXT","loc":[0,1,1]}
]}
)";

std::string changed(const std::string& from, const std::string& to, std::string text = sample) {
  return text.replace(text.find(from), from.size(), to);
}

std::string first_violation(const std::string& json, bool strict = false) {
  const Module module = parse(json);
  const std::vector<Violation> violations = verify(module, {.strict = strict});
  return violations.empty() ? "" : violations.front().message;
}

struct Damage {
  std::string from;
  std::string to;
  std::string message;
};

}  // namespace

TEST_CASE("loading builds the use lists, and saving gives the same bytes") {
  const Module module = parse(sample);
  CHECK(verify(module).empty());
  const Value x = find_all(module.root(), Kind::bind_expr).at(0).registers().front();
  std::string users;
  for (const Use use : x.uses()) (users += name_of(use.user().kind())) += ' ';
  CHECK(users == "decl_expr load load ");
  CHECK(serialize(module) == sample);
}

TEST_CASE("a file as people save it gives the same result") {
  const Workspace workspace;
  workspace.write("a.json", sample);
  const std::string filter = GENERATE(
      "jq -S .", "jq -c .", "sed 's/$/\\r/'", "sed '1s/^/\\xef\\xbb\\xbf/'", "zstd -c", "jq -a --tab .",
      "jq '.note = {a: [1, null]} | .definitions[0][1].mine = [[]] | .types[0].mine = 1.5'",
      "sed 's/:32,/:3.2e1,/'");
  workspace.must(filter + " < a.json > b.json");
  CHECK(serialize(load(workspace.path("b.json"))) == sample);
}

TEST_CASE("a broken file gets one message with its name, line and cause") {
  const Damage damage = GENERATE(values<Damage>({
      {"[6,7]", "[6,70]", "a.json:12: operand 70 is out of range"},
      {"[6,7]", "[6,-1]", "a.json:12: -1 is out of range in \"operands\""},
      {"[6,7]", "\"6\"", "a.json:12: the string \"6\" does not fit in \"operands\""},
      {"[6,7]", "[6,7,]", "a.json:12: not valid JSON"},
      {"\"plus_expr\"", "\"plus\\u001b\"", "a.json:12: unknown operation \"plus\\x1b\""},
      {"\"id\":8,\"parent\":4", "\"id\":8,\"parent\":8", "a.json:12: parent 8 is not an earlier operation"},
      {"\"id\":8,", "\"id\":9,", "a.json:12: the row's \"id\" must be its index, 8"},
      {"\"macro\":0", "\"macro\":1", "a.json:12: macro 1 is out of range"},
      {"[0,1,26]", "[3,1,26]", "a.json:12: file 3 is out of range"},
      {"[0,1,26]", "[0,1]", "a.json:12: \"loc\" must be"},
      {"[\"@f\"]", "[\"@g\"]", "a.json:4: \"@g\" is not among the globals"},
      {"\"returns\":0", "\"returns\":9", "a.json:30: type 9 is out of range"},
      {"\"pointee\":0", "\"pointee\":3", "a.json:32: type 3 is made of itself"},
      {"\"pointer_type\",\"pointee\":0", "\"record_type\",\"fields\":[{\"type\":3}]",
       "a.json:32: type 3 is made of itself"},
      {"\"version\":1", "\"version\":3", "a.json:1: format version 3 is too new"},
      {"\"version\":1", "\"version\":\"1\"", "a.json:1: \"version\" must be a number"},
      {"\"optree\"", "\"other\"", "a.json:1: not an optree export"},
      {"\"types\"", "\"typos\"", "the export has no \"types\""},
      {"\"unit\":{", "\"x\":" + std::string(100, '['), "a.json:2: JSON nests deeper than 64 levels"},
      {"\n]}\n", "", "a.json:38: the file is cut short"},
  }));
  CHECK_THROWS_WITH(parse(changed(damage.from, damage.to), "a.json"), contains(damage.message));
}

TEST_CASE("a newer version is named as the cause, even after what it adds") {
  const std::string moved =
      changed("\n]}\n", "],\"version\":3}", changed("\"version\":1,", "", changed("plus_expr", "new_expr")));
  CHECK_THROWS_WITH(parse(moved), contains("format version 3 is too new"));
}

TEST_CASE("every truncation of a file is an error") {
  for (std::size_t size = 0; size < sample.size() - 1; ++size)
    CHECK_THROWS_AS(parse(sample.substr(0, size)), Error);
}

TEST_CASE("a damaged compressed file is an error") {
  const Workspace workspace;
  save(parse(sample), workspace.path("a.zst"));
  workspace.must("head -c -9 a.zst > short.zst; { head -c -2 a.zst; printf xx; } > changed.zst");
  CHECK_THROWS_WITH(load(workspace.path("short.zst")), contains("cut short"));
  CHECK_THROWS_WITH(load(workspace.path("changed.zst")), contains("damaged zstd data"));
}

TEST_CASE("a file past the size limit is refused before it is read") {
  const Workspace workspace;
  workspace.must("truncate -s " + std::to_string(input_limit + 1) + " large.json");
  CHECK_THROWS_WITH(load(workspace.path("large.json")), contains("larger than the limit"));
}

TEST_CASE("a small compressed file cannot unpack without bound") {
  const Workspace workspace;
  const Outcome outcome =
      workspace.run("yes '' | head -c 300M | zstd > blank.zst; ulimit -v 400000; optree verify blank.zst");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err + outcome.out, contains("blank.zst: unpacks to over 1000 times its size"));
}

TEST_CASE("the verifier rejects each kind of broken tree") {
  const Damage damage = GENERATE(values<Damage>({
      {"[6,7]", "[6]", "plus_expr: has 1 operands but takes 2"},
      {"[6,7]", "[6,5]", "operand 1 must be a value"},
      {"[6,7]", "[6,4]", "operand 1 must be something that has a result"},
      {"[6,7]", "[6,11]", "operand 1 is not visible"},
      {"[6,7]", "[6,8]", "operand 1 is not visible"},
      {"[2,17]", "[2,14]", "operand 1 is not visible"},
      {"[2,17]", "[17,17]", "operand 0 must be a place"},
      {"\"plus_expr\",\"type\":0", "\"plus_expr\",\"type\":2", "its operands must have its result's type"},
      {"\"plus_expr\",\"type\":0", "\"plus_expr\"", "needs a type"},
      {"\"op\":\"else\"", "\"op\":\"step\"", "lacks its else child"},
      {"\"id\":7,\"parent\":4", "\"id\":7,\"parent\":6", "load: cannot have a body"},
      {"{\"value\":\"1\"}", "{\"value\":\"one\"}", "decimal value"},
      {"{\"value\":\"1\"}", "{}", "needs the attribute \"value\""},
      {"{\"value\":\"1\"}", "{\"value\":\"1\",\"slot\":1}", "cannot have the attribute \"slot\""},
      {"\"plus_expr\",\"type\":0,\"operands\":[6,7]", "\"save_expr\",\"type\":0,\"operands\":[6,1]",
       "is used before it"},
      {R"("pointer_type","pointee":0)", R"("enumeral_type","enumerators":[{"name":"A","value":"x"}])",
       "an enumerator that is no integer"},
      {R"("integer_cst","type":0,"attrs":{"value":"1"})",
       R"("constructor","type":0,"attrs":{"elements":[{"index":0,"packed":"1 - 2"}]})",
       "a packed run must be integers"},
      {"\"label_expr\"", "\"goto_expr\"", "is never placed"},
      {"\"goto_expr\"", "\"label_expr\"", "is placed twice"},
      {"\"goto_expr\",\"operands\":[3]", "\"break_stmt\"", "is not in a loop or switch"},
      {"\"parent\":4,\"register\":\"var_decl\"", "\"parent\":4,\"register\":\"parm_decl\"",
       "cannot be a register of bind_expr"},
      {",\"pointee\":0", "", "type 3 needs the attribute \"pointee\""},
  }));
  CHECK_THAT(first_violation(changed(damage.from, damage.to)), contains(damage.message));
}

TEST_CASE("a use after a label is sound only if no jump bypasses the definition") {
  const std::string used_later = changed("[2,17]", "[2,8]");
  CHECK(first_violation(used_later).empty());
  Module module = parse(used_later);
  Editor editor(module, Checks::none);
  const Op label = find_all(module.root(), Kind::label_expr).at(0);
  editor.create(Position::start_of(label.parent()), {Kind::goto_expr}, {label.operand(0)});
  CHECK_THAT(verify(module).at(0).message, contains("a jump reaches a use of its result without passing it"));
}

TEST_CASE("only a strict check rejects opaque") {
  const std::string json =
      changed("\"op\":\"plus_expr\"", "\"op\":\"opaque\",\"attrs\":{\"code\":\"new_expr\"}");
  CHECK(first_violation(json).empty());
  CHECK_THAT(first_violation(json, true), contains("new_expr"));
}

TEST_CASE("reading a null type is an error") {
  const Module module = parse(sample);
  CHECK_THROWS_AS(module.root().type().kind(), Error);
}

TEST_CASE("equal types are stored once, and declared ones stay distinct") {
  Module module = parse(sample);
  Editor editor(module);
  const ListId to_int = AttributeBuilder(editor).id(Key::pointee, TypeId{0}).finish();
  CHECK(editor.intern_type(TypeKind::pointer_type, to_int) == TypeId{3});
  CHECK(editor.declare_type(TypeKind::record_type) != editor.declare_type(TypeKind::record_type));
}

TEST_CASE("a type that spells out to any length is cut short") {
  Module module = parse(sample);
  Editor editor(module);
  TypeId type{0};
  for (int level = 0; level < 64; ++level) {
    const ListId twice =
        AttributeBuilder(editor).id(Key::parameters, type).id(Key::parameters, type).finish_list();
    type = editor.intern_type(
        TypeKind::function_type,
        AttributeBuilder(editor).id(Key::returns, type).id(Key::parameters, twice).finish());
  }
  CHECK(spell(module.type(type)).size() < 2 * longest_spelling);
}

TEST_CASE("recursion goes on past the end of a stack, and exceptions come back") {
  const std::function<int(int)> descend = [&](int depth) {
    if (depth == 0) throw Error("bottom");
    return with_enough_stack([&] { return descend(depth - 1) + 1; });
  };
  CHECK_THROWS_WITH(descend(300000), "bottom");
}

TEST_CASE("control characters and broken UTF-8 never reach a terminal") {
  CHECK(printable("gr\xc3\xb6\xc3\x9f \x1b[2J\n\xc2\x9b\xff") ==
        "gr\xc3\xb6\xc3\x9f \\x1b[2J\\n\\xc2\\x9b\\xff");
  CHECK(!is_utf8("\xed\xa0\x80"));
  CHECK(!is_utf8("\xc0\x80"));
}
