// The steps from a source, through its export, to the program that emit-c writes.
#pragma once

#include <string>

#include "support/catch.h"

namespace optree::test {

class RoundTrip : public Workspace {
 protected:
  /// Writes out.c from the export of `file`, and returns its text.
  std::string emit(const std::string& file, const std::string& flags = "",
                   const std::string& options = "") const {
    must("gcc -w " + flags + " -fplugin=optree.so -fplugin-arg-optree-out=unit.json -fsyntax-only " + file +
         " && optree emit-c unit.json -o out.c " + options);
    return read("out.c");
  }

  std::string emit_text(const std::string& source, const std::string& flags = "") const {
    write("in.c", source);
    return emit("in.c", flags);
  }

  /// What the program prints, and its exit status.
  std::string behaviour(const std::string& files, const std::string& flags = "") const {
    must("gcc -w " + flags + ' ' + files + " -o program -lm");
    return run("./program; echo $?").out;
  }

  /// The options that the first comment of an emitted file names.
  std::string named_flags(const std::string& file) const {
    const std::string text = read(file);
    const std::size_t start = text.find("Compile with:") + std::string("Compile with:").size();
    return text.substr(start, text.find("*/", start) - start);
  }

  /// Checks that the source, its emitted C, and that C after all passes each behave as expected.
  void check_all_behave(const std::string& source, const std::string& flags,
                        const std::string& expected) const {
    INFO(flags << '\n' << source);
    emit_text(source, flags);
    must("optree transform unit.json -o small.json && optree emit-c small.json -o small.c");
    CHECK(behaviour("in.c", flags) == expected);
    for (const char* file : {"out.c", "small.c"}) {
      INFO(read(file));
      CHECK(behaviour(file, named_flags(file)) == expected);
    }
  }

  /// Kinds and names of an object's symbols, apart from static locals, which GCC numbers.
  std::string symbols(const std::string& file) const {
    return must("gcc -w -c -o unit.o " + file +
                " && nm -P unit.o | cut -d' ' -f1,2 | grep -v '\\.[0-9]' | sort");
  }
};

}  // namespace optree::test
