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
  /// Compiles it in its own folder, as recursive make does, into `x/FOLDER.optree.json`.
  void add_in(const std::string& folder, const std::string& source, const std::string& flags = "") const {
    write(folder + "/main.c", source);
    must("mkdir -p x && cd " + folder + " && gcc main.c -w -fsyntax-only " + flags +
         " -fplugin=optree.so -fplugin-arg-optree-out=../x/" + folder + ".optree.json");
  }
  /// The findings without their columns.
  std::string ask(const std::string& question) const {
    return must("optree " + question + " x >answer && sed -E 's/^([^ :]+:[0-9]+):[0-9]+:/\\1:/' answer");
  }
  std::string refusal(const std::string& question) const {
    const Outcome outcome = run("optree " + question + " x");
    REQUIRE(outcome.status == 2);
    return outcome.err;
  }
};

}  // namespace optree::test
