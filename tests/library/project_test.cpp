// The library on a whole program.
#include <atomic>
#include <mutex>
#include <set>

#include "optree/optree.h"
#include "support/catch.h"
#include "support/pages.h"

using namespace optree;
using namespace optree::test;

namespace {

struct Built : Workspace {
  Built() {
    write("h.h",
          "#include <assert.h>\n#include <string.h>\nstruct job { int tries; }; enum { LOW }; void "
          "run(struct job *);\n"
          "static inline void name(char *to, const char *from) { assert(to); strcpy(to, from + SKIP); }\n");
    write("a.c", "#include \"h.h\"\nvoid a(struct job *j, void (*f)(void)) { run(j); f(); }\n");
    write("b.c", "#include <h.h>\nvoid run(struct job *j) { j->tries++; }\n");
    write("c.c", "#include \"h.h\"\nvoid c(char *p) { strcpy(p, p + 9); }\n");
    must("gcc -fplugin=optree.so -DSKIP=1 -I\"$PWD\" -c a.c b.c && gcc -fplugin=optree.so -DSKIP=2 -c c.c");
  }
};

}  // namespace

TEST_CASE_METHOD(Built,
                 "a project visits a header's function once for each version, always in the same unit") {
  Project project(path(""));
  std::mutex lock;
  std::multiset<std::string> visits;
  project.for_each_function([&](Unit& unit, Function function) {
    const std::scoped_lock held(lock);
    visits.insert(std::string(function.name()).append(" in ").append(unit.module().unit().text(Key::source)));
  });
  CHECK(project.units().size() == 3);
  CHECK(visits ==
        std::multiset<std::string>{"a in a.c", "c in c.c", "name in a.c", "name in c.c", "run in b.c"});
}

TEST_CASE_METHOD(Built, "each unit gives an entity the id under which the project lists it") {
  Project project(path(""));
  std::mutex lock;
  std::set<EntityId> ids;
  project.for_each_unit([&](Unit& unit) {
    const Type job = type_named(unit.module(), "job");
    const auto own = {unit.id_of(find_function(unit.module(), "run")), unit.id_of(job),
                      unit.id_of(fields_of(job).at(0))};
    const std::scoped_lock held(lock);
    ids.insert(own);
  });
  std::set<std::string> found;
  for (const EntityId id : ids) {
    const Entity* entity = project.find(id);
    REQUIRE(entity != nullptr);
    found.insert(std::string(name_of(entity->kind)) + ' ' + entity->name + ' ' + entity->place.file + ' ' +
                 entity->definition->file);
  }
  CHECK(found ==
        std::set<std::string>{"field job::tries h.h h.h", "function run h.h b.c", "type job h.h h.h"});
  CHECK(project.find({1}) == nullptr);
}

TEST_CASE_METHOD(Built, "a failure in one unit ends the walk of a project, and does not hang it") {
  Project project(path(""));
  write("a.optree.json", "{");
  CHECK_THROWS_AS(project.for_each_function([](Unit&, Function) {}), Error);
}

TEST_CASE_METHOD(Built, "the tutorial's checker of ten lines warns once for each strcpy") {
  const std::string program = block(*this, "docs/tutorial.md", 3);
  CHECK(program == must("cat \"$SOURCE/docs/examples/no_strcpy.cpp\""));
  CHECK(must("grep -c . \"$SOURCE/docs/examples/no_strcpy.cpp\"") == "10\n");
  CHECK(must("no_strcpy . | grep -o '^.*warning: .*'") ==
        "c.c:2:19: warning: strcpy can overflow\nh.h:4:67: warning: strcpy can overflow\n");
}

TEST_CASE("a walk leaves out elided cleanups and the copies of a constructor") {
  const Module module =
      export_cxx("void note(); struct T { T() { note(); } ~T(); };\nT make() { return T(); }");
  const auto calls_of = [&](const std::string& name) {
    const std::vector<Call> calls = walk<Call>(module);
    return std::count_if(calls.begin(), calls.end(),
                         [&](Call call) { return call.function() && call.function().name() == name; });
  };
  CHECK(calls_of("note") == 1);
  CHECK(calls_of("~T") == 0);
  CHECK(walk<Function>(module).size() == 2);
}

TEST_CASE("functions, fields and accesses have views") {
  const Module module =
      export_c("struct s { char a; int b : 3; }; static long f(struct s *p, int n) { return p->b += n; }");
  const Function function(find_function(module, "f"));
  CHECK((function.linkage() == Linkage::internal && function.returns().size() == 64 &&
         function.parameters().at(1).name() == "n"));
  Accesses accesses = 0;
  for (const FieldAccess access : walk<FieldAccess>(function)) {
    CHECK(Field(access) == fields_of(type_named(module, "s")).at(1));
    accesses |= accesses_of(access.op().result());
  }
  CHECK((has(accesses, Access::read_write) && !has(accesses, Access::address)));
  CHECK(fields_of(type_named(module, "s")).at(1).width() == 3);
}

TEST_CASE("a null handle, an index past the end and a key of the wrong shape throw") {
  const Module module = export_c("void f(void (*g)(void)) { g(); }");
  const Call call = walk<Call>(module).at(0);
  const Attributes attributes = find_function(module, "f").attributes();
  CHECK_THROWS_AS(call.function().name(), Error);
  CHECK_THROWS_AS(Op().kind(), Error);
  CHECK_THROWS_AS(Use().user(), Error);
  CHECK_THROWS_AS(Loop(call.op()).body(), Error);
  CHECK_THROWS_AS(Field().name(), Error);
  CHECK_THROWS_AS(module.file(Location().file), Error);
  CHECK_THROWS_AS(call.arguments()[0], Error);
  CHECK_THROWS_WITH(attributes.text(Key::size), "the attribute \"size\" is not text");
  CHECK_THROWS_AS(attributes.text(Key::parameter_names), Error);
  CHECK_THROWS_AS(attributes[Key::linkage].number(), Error);
  CHECK_THROWS_AS(attributes.items(Key::linkage), Error);
  CHECK((attributes.get<Linkage>() == Linkage::external && !attributes.get<Visibility>()));
}

TEST_CASE("the verifier and the schema refuse a word that an enumeration lacks") {
  const Workspace workspace;
  workspace.write("a.c", "int n;");
  workspace.compile("a.c");
  workspace.must("sed 's/\"external\"/\"extern\"/' a.c.json > bad.json");
  CHECK_THAT(workspace.run("optree verify bad.json").out,
             contains("cannot have \"extern\" as its \"linkage\""));
  CHECK(workspace.run("/usr/bin/python3 \"$SOURCE/scripts/validate_schema.py\" bad.json").status == 1);
}
