// What declarations say besides their types: attributes, specifiers, defaults, friends and namespaces.
#include "optree/lookup.h"
#include "optree/print.h"
#include "support/catch.h"
#include "support/version.h"

using namespace optree;
using namespace optree::test;

namespace {

Value global_named(const Module& module, std::string_view name) { return find_globals(module, name).at(0); }

/// "noexcept", "throws" or "unknown".
std::string exceptions_of(const Module& module, std::string_view name) {
  const Attributes type = global_named(module, name).type().attributes();
  return type.flag(Key::noexcept_) ? "noexcept" : type.flag(Key::noexcept_unknown) ? "unknown" : "throws";
}

std::vector<Op> defaults_in(const Module& module) {
  std::vector<Op> found = find_all(module.root(), Kind::default_argument);
  for (const Op op : find_all(module.root(), Kind::default_initializer)) found.push_back(op);
  return found;
}

/// The lines of the statements that initialize fields in a constructor, as "field:line ".
std::string member_lines(Op constructor) {
  std::string lines;
  for (const Op op : find_all(constructor, Kind::component_ref)) {
    if (!op.enclosing(Kind::cleanup))
      lines += std::string(op.attributes().text(Key::field)) + ':' +
               std::to_string(op.location().caret.line) + ' ';
  }
  return lines;
}

}  // namespace

TEST_CASE("an alias that only a pragma declares is exported with its target's type") {
  const Module module = export_case("weak_symbols.c");
  const Value spare = global_named(module, "spare");
  CHECK(spare.attributes().text(Key::alias) == "base_rate");
  CHECK(spare.attributes().flag(Key::weak));
  CHECK(spare.type() == global_named(module, "base_rate").type());
  for (const auto export_in : {export_c, export_cxx}) {
    const Module variable = export_in("#pragma weak other = level\nlong level = 1;", "");
    CHECK(global_named(variable, "other").type() == global_named(variable, "level").type());
  }
}

TEST_CASE(
    "deprecated and unavailable are attributes on each kind of declaration, with or without a message") {
  for (const auto export_in : {export_c, export_cxx}) {
    const std::string word = gcc_major() >= 12 ? GENERATE("deprecated", "unavailable") : "deprecated";
    const Module module = export_in(R"(
      int plain(void), marked(void) MARK, explained(void) __attribute__((deprecated("why"))), takes(int, int n MARK);
      typedef int alias MARK; struct MARK record { int field MARK; }; enum MARK choice { one MARK };)",
                                    "'-DMARK=__attribute__((" + word + "))'");
    CHECK_FALSE(global_named(module, "plain").attributes().has(Key::attributes));
    CHECK(global_named(module, "marked").attributes().gcc_attribute(word));
    CHECK(global_named(module, "explained").attributes().items(Key::attributes).size() == 1);
    const Attributes parameter =
        global_named(module, "takes").attributes().items(Key::parameter_attributes)[0].record();
    CHECK(parameter.number(Key::index) == 1);
    CHECK(parameter.gcc_attribute(word));
    for (const char* name : {"alias", "record", "choice"})
      CHECK(type_named(module, name).attributes().gcc_attribute(word));
    CHECK(type_named(module, "record").fields()[0].record().gcc_attribute(word));
    CHECK(type_named(module, "choice").attributes().items(Key::enumerators)[0].record().gcc_attribute(word));
  }
}

TEST_CASE("no_sanitize names its sanitizers, and redefine_extname gives an asm_name") {
  const Module module = export_c(R"(
    __attribute__((no_sanitize("bounds"), no_sanitize_address)) void f(void);
    int late(void);
    #pragma redefine_extname late other
  )");
  CHECK_THAT(print(module), contains("{name=no_sanitize arguments=[{text=address}, {text=bounds}]}"));
  CHECK(global_named(module, "late").attributes().text(Key::asm_name) == "other");
}

TEST_CASE("only an enum that is declared packed is packed, also under -fshort-enums") {
  for (const auto export_in : {export_c, export_cxx}) {
    const Module module =
        export_in("enum plain { a }; enum __attribute__((packed)) tight { b };", "-fshort-enums");
    CHECK(type_named(module, "plain").size() == 8);
    CHECK_FALSE(type_named(module, "plain").attributes().flag(Key::is_packed));
    CHECK(type_named(module, "tight").attributes().flag(Key::is_packed));
  }
}

TEST_CASE("a constant has an enumerator's name only where the source names it") {
  const auto names = [](const Module& module) {
    std::string text;
    for (const Op op : find_all(definition_of(module, "f"), Kind::integer_cst))
      text += std::string(op.attributes().text(Key::name)) + ',';
    return text;
  };
  CHECK(names(export_c("enum { busy = 5 } phase; void f(void) { phase = 5; }")) == ",");
  CHECK(names(export_cxx("enum E { busy = 5, same = 5 } e; void f() { e = busy; e = same; e = E(5); }")) ==
        "busy,same,,");
}

TEST_CASE("noexcept is right or unknown, whether or not the function is used") {
  for (const char* flags : {"", "-DUSED"}) {
    const Module module = export_case("destructor_noexcept.cpp", flags);
    CHECK(exceptions_of(module, "Quiet::~Quiet") == "noexcept");
    CHECK(exceptions_of(module, "Loud::~Loud") == "throws");
  }
  const Module module = export_cxx(R"(
    struct Loud { ~Loud() noexcept(false); }; struct Holder { Loud parts[2]; ~Holder(); }; struct Heir : Holder { ~Heir(); };
    template <class T> struct Box { void put() noexcept(sizeof(T) > 1); ~Box() noexcept(sizeof(T) > 1); };
    struct Outer { Box<int> box; ~Outer(); };)");
  CHECK(exceptions_of(module, "Heir::~Heir") == "throws");
  CHECK(exceptions_of(module, "Box<int>::put") == "unknown");
  CHECK(exceptions_of(module, "Outer::~Outer") != "throws");
}

TEST_CASE("a placeholder is the object whose initializer names it, and not an inner one") {
  const Module module = export_case("placeholder.cpp");
  const Op outer = find_all(definition_of(module, "g"), Kind::target_expr).at(0);
  const Op read = find_all(outer, Kind::component_ref).at(0);
  REQUIRE(read.attributes().text(Key::field) == "i");
  Value object = read.operand(0);
  while (!object.is_register()) object = object.producer().operand(0);
  CHECK(object == outer.operand(0));
}

TEST_CASE("each member initializer is at its own place, a default one too") {
  const Module module = export_case("member_init.cpp");
  CHECK(member_lines(definition_of(module, "Ticket::Ticket")) == "note:8 serial:6 owner:7 tries:11 ");
  const Module others = export_cxx(R"(struct Implicit { int a = 1;
    int b = 2; } one;
    struct Written { Written() noexcept;
    long_name = 0;
    }; Written::Written() noexcept : c(4) {}
    Implicit make() { Implicit made; return made; })",
                                   "'-Dlong_name=int c = 3, long_name'");
  CHECK(member_lines(definition_of(others, "Implicit::Implicit")) == "a:1 b:2 ");
  CHECK(member_lines(definition_of(others, "Written::Written")) == "c:5 long_name:4 ");
}

TEST_CASE("default arguments and default member initializers are operations of their own") {
  const Module module = export_cxx(R"(
    int next(), pick(int), pick(long); struct Point { int x = 1, y = x + next(), z; };
    void open(int fd, int mode = 4 | next(), Point at = {.x = 2}, int (*how)(int) = &pick);
    template <class T> struct Box { T item = T::missing; void put(int = T::missing); }; extern Box<int> box; int size = sizeof box;)",
                                   "-std=c++20");
  std::string shown;
  for (const Op op : defaults_in(module)) shown += kinds_in(op) + '\n';
  CHECK_THAT(shown, Catch::Matchers::StartsWith(
                        "integer_cst call_expr bit_ior_expr yield\ninteger_cst constructor yield\n"
                        "void_cst yield\ninteger_cst yield\nload"));
  REQUIRE(defaults_in(module).size() == 5);
  CHECK(defaults_in(module)[0].attributes().global(Key::global).name() == "open");
  CHECK(defaults_in(module)[0].attributes().number(Key::index) == 1);
  CHECK(defaults_in(module)[4].attributes().text(Key::field) == "y");
  CHECK_FALSE(type_named(module, "Point").fields()[2].record().flag(Key::has_default));
  // To instantiate these would be an error.
  CHECK(type_named(module, "Box<int>").fields()[0].record().flag(Key::has_default));
  CHECK(global_named(module, "Box<int>::put").attributes().items(Key::default_arguments)[0].number() == 1);
}

TEST_CASE("a default never runs, so it calls nothing, and each command still takes it") {
  const Workspace workspace;
  workspace.write("a.cpp",
                  "int next(), level; struct S { int n = next() + level; }; static void f(int = next()) {}");
  workspace.compile("a.cpp", "-fdump-tree-original=a.dump -fplugin-arg-optree-stage=original");
  CHECK_THAT(workspace.must("optree calls a.cpp.json || true"), !contains("next"));
  CHECK_THAT(workspace.must("optree uses level a.cpp.json || true"), !contains("read"));
  CHECK_THAT(workspace.must("optree print a.cpp.json"), contains("default_argument index=0 global=@f(int)"));
  CHECK_THAT(workspace.must("optree draw a.cpp.json"), contains("default_initializer"));
  CHECK(workspace.run("optree compare a.cpp.json a.dump").status == 0);
  workspace.compile("a.cpp");
  CHECK(workspace.run("optree transform a.cpp.json -o b.json && optree verify --strict b.json").status == 0);
}

TEST_CASE("classes have their specifiers, friends, usings and inherited constructors") {
  const Module module = export_cxx(R"(
    struct Base { Base(int); virtual void run(), stop(); protected: void hidden(); };
    template <class> struct Maker;
    struct Derived final : Base {
      using Base::Base; using Base::hidden; void run() override; void stop() final;
      friend void peek(Derived&); friend struct Base; template <class> friend struct Maker; };
    constinit int early = 1; int late = 1; Derived made(1);)",
                                   "-std=c++20");
  const Attributes derived = type_named(module, "Derived").attributes();
  CHECK(derived.flag(Key::final));
  CHECK_FALSE(type_named(module, "Base").attributes().flag(Key::final));
  CHECK(global_named(module, "Derived::run").attributes().flag(Key::override));
  CHECK(global_named(module, "Derived::stop").attributes().flag(Key::final));
  CHECK_FALSE(global_named(module, "Derived::stop").attributes().flag(Key::override));
  CHECK(global_named(module, "early").attributes().flag(Key::constinit_));
  CHECK_FALSE(global_named(module, "late").attributes().flag(Key::constinit_));
  CHECK(global_named(module, "Derived::Derived(int)").attributes().type(Key::inherited_from).name() ==
        "Base");
  const std::string text = print(module);
  for (const char* part : {"{global=@peek(Derived &)}", "{type=(Base)}", "{name=Maker}",
                           "{name=Base class=(Base) constructor", "{name=hidden class=(Base) access=public"})
    CHECK_THAT(text, contains(part));
}

TEST_CASE("the unit lists its namespaces, their aliases and their usings") {
  const std::string text = print(export_cxx(R"(
    namespace lib { inline namespace v2 { int f(), f(int), n; struct T; template <class> struct Box; enum E { e }; } }
    namespace library = lib::v2;
    namespace user { using lib::f; using lib::n; using lib::T; using lib::Box; using lib::e; using namespace lib; int f(long); })"));
  CHECK_THAT(
      text,
      contains(
          "namespace lib\nnamespace lib::v2 inline\nnamespace library alias=\"lib::v2\"\nnamespace user\n"
          "  using name=Box namespace=\"lib::v2\" code=type_decl\n"
          "  using name=T namespace=\"lib::v2\" code=type_decl\n"
          "  using name=e namespace=\"lib::v2\" code=const_decl\n"
          "  using name=f namespace=\"lib::v2\" code=function_decl\n"
          "  using name=n namespace=\"lib::v2\" code=var_decl\n"
          "  using namespace=lib\n"));
}

TEST_CASE("the operator delete of a delete expression is not implicit, and that of a failed new is") {
  const Workspace workspace;
  workspace.write("a.cpp",
                  "struct T { T(); ~T(); };\nvoid f(T* p) { delete[] p; }\nT* g() { return new T; }");
  workspace.compile("a.cpp");
  CHECK_THAT(workspace.must("optree calls --from f a.cpp.json"),
             contains("operator delete") && !contains("implicit"));
  CHECK_THAT(workspace.must("optree calls --from g a.cpp.json"), contains("implicit"));
}
