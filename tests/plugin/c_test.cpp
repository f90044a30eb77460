// What the plugin makes of C. The first tests assert the fact at the top of each C file in tests/cases.
#include <map>
#include <sstream>

#include "optree/spell.h"
#include "support/catch.h"

using namespace optree;
using namespace optree::test;
using namespace std::literals;

namespace {

std::string_view constant(Value value) { return value.attributes().text(Key::value); }
std::string_view initial_value(const Module& module, std::string_view name) {
  return constant(definition_of(module, name).yielded());
}
Attributes field(Type record, std::size_t index) { return record.fields()[index].record(); }

std::vector<Op> calls_of(Op root, std::string_view name) {
  std::vector<Op> calls = find_all(root, Kind::call_expr);
  std::erase_if(calls,
                [&](Op call) { return !call.operand(0).is_register() || call.operand(0).name() != name; });
  return calls;
}

std::string enumerator(Type type, std::string_view name) {
  for (const Attribute item : type.attributes().items(Key::enumerators)) {
    if (item.record().text(Key::name) == name) return std::string(item.record().text(Key::value));
  }
  return "none";
}

/// The names that the loads and calls of a function mention, in order.
std::string reads_and_calls(const Module& module, std::string_view function) {
  std::string order;
  for (const Op op : definition_of(module, function).subtree()) {
    if ((op.is(Kind::load) || op.is(Kind::call_expr)) && op.operand(0).is_register())
      order += op.operand(0).name();
  }
  return order;
}

}  // namespace

TEST_CASE("two unnamed unions stay distinct, and a store goes through the right one") {
  const Module module = export_case("anon_unions.c");
  const Type message = type_named(module, "msg");
  CHECK(message.size() == 24 * 8);
  CHECK(field(message, 1).number(Key::offset) == 4 * 8);
  CHECK(field(message, 2).number(Key::offset) == 16 * 8);
  CHECK(field(message, 1).type(Key::type) != field(message, 2).type(Key::type));
  const Op wide = find_all(definition_of(module, "main"), Kind::modify_expr).at(0).operand(0).producer();
  CHECK(wide.attributes().text(Key::field) == "wide");
  CHECK(wide.operand(0).attributes().number(Key::member) == 2);
}

TEST_CASE("an unused prototype keeps its parameter names and typedef chains") {
  const Module module = export_case("callback_typedef.c");
  const Value find_sink = module.global("@find_sink");
  REQUIRE(find_sink);
  CHECK(find_sink.uses().empty());
  CHECK(spell_declaration(find_sink, {}) == "sink_fn find_sink(const char *name, ...)");
  CHECK(spell(find_sink.type().returns().wrapped()) == "long (*)(ticks, void *)");
  CHECK(type_named(module, "ticks").wrapped().name() == "raw_ticks");
  CHECK(spell(type_named(module, "raw_ticks").wrapped()) == "unsigned short");
}

TEST_CASE("enums have their own size, sign and exact values") {
  const Module module = export_case("enum_sign.c");
  const Type level = type_named(module, "level");
  const Type drift = type_named(module, "drift");
  CHECK((level.size() == 8 && !level.is_signed() && enumerator(level, "TOP") == "200"));
  CHECK((drift.size() == 8 && drift.is_signed() && enumerator(drift, "BACK") == "-56"));
  CHECK(type_named(module, "mask").size() == 64);
  CHECK(enumerator(type_named(module, "mask"), "ALL") == "18446744073709551615");
}

TEST_CASE("an array bound is evaluated once, and is kept for uses outside its scope") {
  const Module module = export_case("escaping_size.c");
  CHECK(reads_and_calls(module, "escaping").find('n') == reads_and_calls(module, "escaping").rfind('n'));
  const Op bound = find_all(definition_of(module, "escaping"), Kind::save_expr).at(0);
  REQUIRE(bound.operands().size() == 2);
  CHECK(bound.operand(1).attributes().text(Key::holds) == "save_expr");
  const Op outside =
      (*std::next(bound.operand(1).uses().begin(), bound.operand(1).uses().count() - 1)).user();
  CHECK(outside.is(Kind::load));
  CHECK(outside.enclosing(Kind::bind_expr) != bound.enclosing(Kind::bind_expr));

  CHECK(reads_and_calls(module, "fixed") == "n");
  CHECK(find_all(definition_of(module, "fixed"), Kind::array_bound).size() == 1);
}

TEST_CASE("arguments are evaluated in the target's order") {
  const Module module = export_case("evaluation_order.c");
  std::string order;
  for (const Op call : calls_of(definition_of(module, "main"), "mark")) order += constant(call.operand(1));
  CHECK(order == "321");
  CHECK(constant(calls_of(module.root(), "take").at(0).operand(1).producer().operand(1)) == "1");
}

TEST_CASE("integers keep their type and every digit") {
  const Module module = export_case("int_suffix.c");
  const Op call = calls_of(module.root(), "pick").at(0);
  CHECK((constant(call.operand(2)) == "7" && spell(call.operand(2).type()) == "unsigned long long"));
  CHECK((constant(call.operand(3)) == "9007199254740993" && spell(call.operand(3).type()) == "long"));
  CHECK(initial_value(module, "huge") == "1267650600228229401496703205376");
  CHECK(spell(module.global("@huge").type()) == "unsigned __int128");
}

TEST_CASE("a rename after the first use applies to every call") {
  const Module module = export_case("late_asm_name.c");
  CHECK(calls_of(module.root(), "probe").size() == 2);
  CHECK(module.global("@probe").uses().count() == 2);
  CHECK(module.global("@probe").attributes().text(Key::symbol) == "real_probe");
}

TEST_CASE("floating constants are exact") {
  const Module module = export_case("long_double.c");
  CHECK(initial_value(module, "near_one") == "0x1.0000000000000002p+0");
  CHECK(initial_value(module, "vast") == "0x1p+16000");
  CHECK(initial_value(module, "minus_zero") == "-0x0p+0");
  CHECK(initial_value(module, "endless") == "inf");
}

TEST_CASE("nested functions are defined inside their parents") {
  const Module module = export_case("nested_function.c");
  CHECK(find_all(module.root(), Kind::function_decl).size() == 4);
  CHECK(definition_of(module, "inner").enclosing(Kind::function_decl) == definition_of(module, "middle"));
  CHECK(definition_of(module, "middle").operand(0).owner().is(Kind::bind_expr));
}

TEST_CASE("an OpenMP loop carries its clauses") {
  const Module module = export_case("omp_clauses.c", "-fopenmp");
  std::map<std::string_view, Op> clauses;
  for (const Op op : find_all(module.root(), Kind::omp_clause))
    clauses[op.attributes().text(Key::clause)] = op;
  CHECK(constant(clauses.at("num_threads").operand(0)) == "2");
  CHECK(clauses.at("reduction").attributes().text(Key::operator_) == "+");
  CHECK(clauses.at("reduction").operand(0).name() == "sum");
  CHECK(clauses.at("schedule").attributes().items(Key::modifiers)[0].text() == "static");
  CHECK(constant(clauses.at("schedule").operand(0)) == "3");
  CHECK(clauses.at("schedule").enclosing(Kind::omp_for).enclosing(Kind::omp_parallel));
}

TEST_CASE("packed bit-fields have their offsets, widths and signs") {
  const Module module = export_case("packed_bitfield.c");
  const Type header = type_named(module, "hdr");
  CHECK((header.size() == 32 && header.align() == 8));
  const std::int64_t offsets[] = {0, 3, 10};
  const std::int64_t widths[] = {3, 7, 17};
  for (std::size_t index = 0; index < 3; ++index) {
    CHECK(field(header, index).number(Key::offset) == offsets[index]);
    CHECK(field(header, index).number(Key::width) == widths[index]);
    CHECK(field(header, index).type(Key::type).is_signed() == (index == 2));
  }
  // GCC reads the first byte and masks the three bits of ver.
  const Op is_v1 = definition_of(module, "is_v1");
  CHECK(find_all(is_v1, Kind::bit_field_ref).at(0).attributes().number(Key::offset) == 0);
  CHECK(constant(find_all(is_v1, Kind::bit_and_expr).at(0).operand(1)) == "7");
}

TEST_CASE("an initializer with ranges and overrides gives each element") {
  const Module module = export_case("range_init.c");
  const Op constructor = definition_of(module, "cost").yielded().producer();
  std::vector<int> values(module.global("@cost").type().length().value_or(0));
  std::size_t operand = 0;
  for (const Attribute item : constructor.attributes().items(Key::elements)) {
    const Attributes element = item.record();
    std::istringstream run(std::string(element.has(Key::packed) ? element.text(Key::packed)
                                                                : constant(constructor.operand(operand++))));
    for (int index = element[Key::index].number(), value = 0; run >> value; ++index) values.at(index) = value;
  }
  CHECK(values == std::vector{0, 0, 9, 9, 4, 9, 9, 0, 0, 0, 0, 1});
}

TEST_CASE("a shared save_expr is converted once") {
  const Module module = export_case("shared_subtrees.c");
  CHECK(definition_of(module, "horner").subtree().count() < 400);
  CHECK(definition_of(module, "first_set").subtree().count() < 400);
}

TEST_CASE("a statement expression stays in the loop's condition") {
  const Module module = export_case("stmt_expr.c");
  const std::vector<Op> calls = calls_of(module.root(), "step");
  REQUIRE(calls.size() == 1);
  const Op block = calls[0].enclosing(Kind::bind_expr);
  CHECK(block.registers().front().name() == "got");
  CHECK(block.enclosing(Kind::cond).parent().is(Kind::while_stmt));
  CHECK(spell(block.enclosing(Kind::target_expr).type()) == "int");
}

TEST_CASE("strings keep every byte and wide character") {
  const Module module = export_case("string_bytes.c");
  CHECK(constant(find_all(definition_of(module, "blob"), Kind::string_cst).at(0).result()) ==
        "k\0\"\n\xff\\z\0"sv);
  const Op wide = find_all(definition_of(module, "wide"), Kind::string_cst).at(0);
  const auto units = wide.attributes().items(Key::units);
  REQUIRE(units.size() == 3);
  CHECK((units[0].number() == 0x41 && units[1].number() == 0x1f600 && units[2].number() == 0));
  CHECK(wide.type().element().size() == 32);
}

TEST_CASE("sizeof evaluates only a variable length") {
  const Module module = export_case("vla_sizeof.c");
  CHECK(calls_of(module.root(), "grow").size() == 1);
  const std::vector<Op> declarations = find_all(definition_of(module, "main"), Kind::decl_expr);
  CHECK(declarations.back().operand(0).name() == "b");
  CHECK(constant(declarations.back().operand(1)) == "4");
}

TEST_CASE("the two sides of an assignment are evaluated in the gimplifier's order") {
  const Module module = export_c(R"(int a[4], i, g, f(int);
    void call(void) { a[i] = f(g); }
    void sum(void) { a[i] = f(g) + 1; }
    void comma(void) { a[i] = (f(0), f(g)); }
    void read(void) { a[f(0)] = g; }
    int late(int x) { int h(void) { return ++x; } return x - h(); })");
  CHECK(reads_and_calls(module, "call") == "gif");
  CHECK(reads_and_calls(module, "sum") == "gfi");
  CHECK(reads_and_calls(module, "comma") == "fgif");
  CHECK(reads_and_calls(module, "read") == "fg");
  CHECK(reads_and_calls(module, "late") == "hx");
}

TEST_CASE("NaNs keep their sign and payload") {
  const Module module =
      export_c(R"(double a = __builtin_nan("0x123"), b = -__builtin_nan(""), c = __builtin_nans("5");
    float d = 0x1p-149f; _Decimal64 e = 1.50DD;)");
  CHECK(initial_value(module, "a") == "nan(0x123)");
  CHECK(initial_value(module, "b") == "-nan");
  CHECK(initial_value(module, "c") == "snan(0x5)");
  CHECK(initial_value(module, "d") == "0x1p-149");
  CHECK(initial_value(module, "e") == "1.50");
}

TEST_CASE("globals keep their linkage, placement and attributes") {
  const Module module = export_c(R"(
    static const int unused[] = {1, 2};
    __attribute__((visibility("hidden"), section(".mine"), aligned(64))) int placed = 1;
    extern int other __attribute__((weak, alias("placed")));
    __thread int own __attribute__((tls_model("initial-exec")));
    int log_to(int, const char *, ...) __attribute__((format(printf, 2, 3)));
    asm(".globl marker");
    int count(void) { static int placed; return ++placed; })",
                                 "-O2 -fPIC");
  const auto attributes = [&](std::string_view key) { return module.global(key).attributes(); };
  CHECK(attributes("@unused").text(Key::linkage) == "internal");
  CHECK(definition_of(module, "unused").yielded().producer().operands().size() == 2);
  CHECK(attributes("@placed").text(Key::visibility) == "hidden");
  CHECK(attributes("@placed").text(Key::section) == ".mine");
  CHECK(attributes("@placed").number(Key::align) == 512);
  CHECK((attributes("@other").text(Key::alias) == "placed" && attributes("@other").flag(Key::weak)));
  CHECK(attributes("@own").text(Key::tls) == "initial-exec");
  CHECK(module.global("@log_to")
            .type()
            .attributes()
            .gcc_attribute("format")
            .items(Key::arguments)[2]
            .record()
            .text(Key::value) == "3");
  CHECK(attributes("@placed.2").global(Key::function).name() == "count");
  CHECK(find_all(module.root(), Kind::asm_expr).at(0).attributes().text(Key::text) == ".globl marker");
}

TEST_CASE("GNU C statements have their operations") {
  const Module module = export_c(R"(
    typedef int four __attribute__((vector_size(16)));
    _Atomic int shared;
    int f(int n, four v, _Complex float z) {
      static void *table[] = {&&again, &&done};
    again:
      switch (n) { case 1 ... 5: goto *table[n & 1]; default: break; }
      asm goto("" : [out] "=r"(n) : "m"(v) : "cc" : done);
      v = __builtin_shuffle(v, (four){3, 2, 1, 0});
      shared += __builtin_add_overflow(n, __imag__ z > 0, &n);
    done:
      return v[0];
    })");
  const Op function = definition_of(module, "f");
  const Attributes range = find_all(function, Kind::case_label_expr).at(0).attributes();
  CHECK((range.text(Key::low) == "1" && range.text(Key::high) == "5"));
  CHECK(definition_of(module, "table").enclosing(Kind::function_decl) == function);
  const Op assembly = find_all(function, Kind::asm_expr).at(0);
  CHECK(assembly.attributes().items(Key::outputs)[0].record().text(Key::name) == "out");
  CHECK((assembly.operand(1).name() == "v" && assembly.operand(2).name() == "done"));
  CHECK(find_all(function, Kind::vec_perm_expr).size() == 1);
  CHECK(module.global("@shared").type().has_qualifier(Key::atomic));
  const std::vector<Op> calls = find_all(function, Kind::call_expr);
  CHECK(std::any_of(calls.begin(), calls.end(),
                    [](Op call) { return call.attributes().text(Key::internal) == "ADD_OVERFLOW"; }));
}

TEST_CASE("a location has its range, and the macros that it came from") {
  const Module module = export_c(
      "#define INNER(x) f(x)\n#define OUTER(x) (INNER(x))\n#define PASS(x) x\nint f(int);\n"
      "int g(int a) { return f(a + 10) +\n  OUTER(a) + PASS(INNER(1)); }");
  const Location sum = find_all(module.root(), Kind::plus_expr).at(0).location();
  CHECK((sum.caret == Point{5, 27} && sum.start == Point{5, 25} && sum.finish == Point{5, 30}));
  const auto chain = [&](Op op) {
    std::string names;
    for (MacroId id = op.location().macro; id; id = module.macro(id).parent)
      (names += module.text(module.macro(id).name)) += ' ';
    return names;
  };
  const std::vector<Op> calls = calls_of(module.root(), "f");
  CHECK(chain(calls.at(0)).empty());
  CHECK(chain(calls.at(1)) == "INNER OUTER ");
  CHECK(chain(calls.at(2)) == "INNER PASS ");
  CHECK(calls[1].location().caret == Point{6, 3});
  CHECK(module.location(module.macro(calls[1].location().macro).definition).caret.line == 1);
}

TEST_CASE("the typedefs that GCC's own intrinsics declare again keep their types") {
  const Module module = export_c("#include <immintrin.h>", "-fplugin-arg-optree-scope=all");
  CHECK(type_named(module, "__v4sf").element().name() == "float");
  CHECK(type_named(module, "__m256i").size() == 256);
}

TEST_CASE("the scope decides which unused declarations are exported") {
  const Workspace workspace;
  workspace.write("own.h", "int from_header(void); struct spare { int x; };");
  workspace.write(
      "main.c",
      "#include <stdio.h>\n#include \"own.h\"\nint unused(void); int main(void) { return puts(\"\"); }");
  const auto names = [&](const std::string& scope) {
    const Module module = workspace.compile("main.c", "-fplugin-arg-optree-scope=" + scope);
    std::string found;
    for (const char* key : {"@main", "@puts", "@unused", "@from_header", "@fopen"})
      found += module.global(key) ? key : "";
    return found;
  };
  CHECK(names("used") == "@main@puts@unused");
  CHECK(names("project") == "@main@puts@unused@from_header");
  CHECK(names("all") == "@main@puts@unused@from_header@fopen");
  CHECK(type_named(workspace.compile("main.c"), "spare").size() == 32);
}
