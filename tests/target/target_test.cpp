// What depends on the target. scripts/matrix also runs these with cross compilers.
#include <fmt/core.h>

#include "optree/error.h"
#include "support/catch.h"

using namespace optree;
using namespace optree::test;

namespace {

/// The facts of each target's ABI document, in bits.
struct Abi {
  std::string_view cpu;
  std::string_view byte_order;
  std::int64_t pointer_size;
  bool char_signed;
  /// Of the members of `struct mixed`, then its size.
  std::string_view offsets;
};

constexpr Abi abis[] = {
    {"x86_64", "little", 64, true, "0 64 128 192 195 256 384"},
    {"aarch64", "little", 64, false, "0 64 128 192 195 256 384"},
    {"arm", "little", 32, false, "0 32 64 96 99 128 192"},
    {"powerpc", "big", 32, false, "0 32 64 96 99 128 256"},
};

const Abi& abi() {
  const std::string triple = Workspace().must("gcc -dumpmachine");
  for (const Abi& known : abis) {
    if (triple.starts_with(std::string(known.cpu) + '-')) return known;
  }
  throw Error("no facts about " + triple);
}

}  // namespace

TEST_CASE("the unit names the target, its byte order and its pointer size") {
  const Module module = export_c("char c;");
  const Attributes target = module.unit()[Key::target].record();
  CHECK(target.text(Key::triple).starts_with(abi().cpu));
  CHECK(target.text(Key::byte_order) == abi().byte_order);
  CHECK(target.number(Key::pointer_size) == abi().pointer_size);
  CHECK(target.flag(Key::char_signed) == abi().char_signed);
  CHECK(module.global("@c").type().attributes().flag(Key::signed_) == abi().char_signed);
}

TEST_CASE("sizes and offsets are the target's") {
  const std::string source = "struct mixed { char c; long l; void *p; int a : 3, b : 9; long double d; } m;";
  const Module module = GENERATE(true, false) ? export_c(source) : export_cxx(source);
  const Attributes mixed = type_named(module, "mixed").attributes();
  std::string offsets;
  for (const Attribute field : mixed.items(Key::fields))
    offsets += fmt::format("{} ", field.record().number(Key::offset).value_or(-1));
  CHECK(offsets + std::to_string(mixed.number(Key::size).value_or(-1)) == abi().offsets);
}

TEST_CASE("wide strings hold their characters, whatever the target's byte order") {
  const std::string source = R"(const void *wide = L"a\u20ac", *utf16 = u"\U0001f600";)";
  const Module module = GENERATE(true, false) ? export_c(source) : export_cxx(source);
  const auto units_of = [&](std::string_view name) {
    const Op string = find_all(definition_of(module, name), Kind::string_cst).at(0);
    std::string text = fmt::format("{} bits:", string.type().element().size().value_or(-1));
    for (const Attribute unit : string.attributes().items(Key::units))
      text += fmt::format(" {:x}", unit.number());
    return text;
  };
  CHECK(units_of("wide") == "32 bits: 61 20ac 0");
  CHECK(units_of("utf16") == "16 bits: d83d de00 0");
}

TEST_CASE("emitted C assembles to the data of its source") {
  const Workspace folder;
  folder.write("a.c", R"(
    #include <stddef.h>
    struct bits { unsigned a : 3, b : 9; short s; } bits = {5, 300, -2};
    union { unsigned long word; char bytes[4]; } pun = {0x01020304};
    wchar_t wide[] = L"a\u20ac";
    long double third = 0.333333333333333333333333333333333333L;
    int numbers[] = {1, -2, 0x01020304};
    char high = '\xff';)");
  folder.compile("a.c");
  folder.must("optree emit-c a.c.json -o b.c");
  const auto data_of = [&](const std::string& file) {
    return folder.must("gcc -c -fdata-sections -o x.o " + file +
                       " && for name in bits pun wide third numbers high; do readelf -x .data.$name "
                       "-x .sdata.$name x.o; done");
  };
  CHECK_THAT(data_of("a.c"), contains(abi().byte_order == "big" ? "01020304" : "04030201"));
  CHECK(data_of("b.c") == data_of("a.c"));
}

TEST_CASE("emitted C takes variadic arguments in the target's way") {
  const Workspace folder;
  folder.write("a.c", R"(
    #include <stdarg.h>
    int next(va_list list) { return va_arg(list, int); }
    int first(int count, ...) { va_list list; va_start(list, count); return next(list); })");
  folder.compile("a.c");
  CHECK(folder.run("optree emit-c a.c.json -o b.c && gcc -c b.c").err.empty());
}

// Hidden, since it needs arm-none-eabi-gcc. scripts/matrix asks for it by its tag.
TEST_CASE("emitted C compiles to the code of its source with Arm's own types and built-in functions",
          "[.][arm]") {
  const std::string neon = "-mcpu=cortex-a9 -mfpu=neon-fp16 -mfloat-abi=hard -mfp16-format=ieee";
  const auto [file, options] = GENERATE_COPY(table<std::string, std::string>({
      {"half.c", "-mfp16-format=ieee"},
      {"half.c", "-mfp16-format=alternative -mcpu=cortex-m4 -mfloat-abi=hard"},
      {"neon.c", neon},
      {"bfloat.c", "-march=armv8.2-a+bf16+fp16+crypto -mfpu=auto -mfloat-abi=hard"},
      {"cortex_m.c", "-mcpu=cortex-m33 -mcmse"},
  }));
  INFO(file << ' ' << options);
  const Workspace folder;
  folder.must("cp \"$SOURCE/tests/inputs/emit_c/arm/" + file + "\" a.c");
  folder.compile("a.c", "-O2 " + options);
  folder.must("optree emit-c a.c.json -o b.c");
  const auto code_of = [&](const std::string& arguments) {
    return folder.must("gcc -c -o x.o " + arguments + " && arm-none-eabi-objdump -drs -j .text -j .data x.o");
  };
  CHECK(code_of("b.c $(sed -n 's/.*Compile with:\\(.*\\)\\*\\//\\1/p' b.c)") ==
        code_of("a.c -O2 " + options));
}
