#pragma once

#include "support/catch.h"

namespace optree::test {

/// A project whose exports are in the folder `x`.
class Project : public Workspace {
 public:
  void add(const std::string& name, const std::string& source, const std::string& flags = "") const {
    write(name, source);
    must((name.ends_with(".cpp") ? "g++ " : "gcc ") + name + ' ' + flags +
         " -w -fplugin=optree.so -fplugin-arg-optree-out=x/ -S -o /dev/null");
  }
  void add_input(const std::string& name, const std::string& flags = "") const {
    add(name, must("cat \"$SOURCE/tests/inputs/program/" + name + '"'), flags);
  }
  /// Compiles it in its own folder, as recursive make does, into `x/FOLDER.optree.json`.
  void add_in(const std::string& folder, const std::string& source, const std::string& flags = "") const {
    write(folder + "/main.c", source);
    compile_in(folder, "main.c " + flags);
  }
  void compile_in(const std::string& folder, const std::string& arguments) const {
    must("mkdir -p x " + folder + " && cd " + folder + " && gcc -w -fsyntax-only " + arguments +
         " -fplugin=optree.so -fplugin-arg-optree-out=../x/" + folder + ".optree.json");
  }
  /// The findings without their columns.
  std::string ask(const std::string& question) const {
    return must("optree " + question + " x >answer && sed -E 's/^([^ :]+:[0-9]+):[0-9]+:/\\1:/' answer");
  }
  /// The JSON answer through a filter of jq, on one line without its end.
  std::string json(const std::string& question, const std::string& filter) const {
    return must("optree " + question + " --json x >answer && jq -c '" + filter + "' answer | tr -d '\\n'");
  }
  std::string refusal(const std::string& question) const {
    const Outcome outcome = run("optree " + question + " x");
    REQUIRE(outcome.status == 2);
    return outcome.err;
  }
};

}  // namespace optree::test
