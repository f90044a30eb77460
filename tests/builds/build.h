// A small build for the tests of `optree export`.
#pragma once

#include <string>

#include "builds/words.h"
#include "support/catch.h"

namespace optree::test {

/// Two sources that share no header, and a build folder.
class Build : public Workspace {
 public:
  Build() {
    write("src/a.h", "enum { size = 1 };\n");
    write("src/a.c", "#include \"a.h\"\nint a(void) { return size; }\n");
    write("src/b.cpp", "namespace n { int b(int x) { return x; } }\n");
    list({entry("a.c", "gcc -c ../src/a.c -o a.o"), entry("b.cpp", "g++ -c ../src/b.cpp -o b.o")});
  }

  std::string entry(const std::string& file, const std::string& command) const {
    return R"({"directory":")" + path("build") + R"(","file":"../src/)" + file + R"(",)" +
           (command.starts_with('[') ? R"("arguments":)" + command : R"("command":")" + command + '"') + '}';
  }
  void list(const Words& entries) const {
    std::string text;
    for (const std::string& each : entries) text += (text.empty() ? "[" : ",\n") + each;
    write("build/compile_commands.json", text + "]\n");
  }
  std::string exported(const std::string& options = "") const {
    return run("optree export -p build -o out " + options).out;
  }
  /// Each file outside the folder of exports, with its time.
  std::string snapshot() const {
    return must("find . -path ./out -prune -o -type f ! -name .out ! -name .err -printf '%p %T@\\n' | sort");
  }
};

inline std::string summary(int exported, int unchanged, int failed = 0, int skipped = 0, int removed = 0) {
  return std::to_string(exported) + " exported, " + std::to_string(unchanged) + " unchanged, " +
         std::to_string(failed) + " failed, " + std::to_string(skipped) + " skipped, " +
         std::to_string(removed) + " removed\n";
}

}  // namespace optree::test
