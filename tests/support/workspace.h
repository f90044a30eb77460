// What tests need to run the compiler, the plugin and the command as a user does.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "optree/module.h"

namespace optree::test {

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// A scratch folder that goes when the test ends.
class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  std::string path(const std::string& name) const { return folder_ + '/' + name; }
  void write(const std::string& name, std::string_view content) const;
  std::string read(const std::string& name) const;
  bool has(const std::string& name) const;

  /// Runs a shell command in the folder. `optree`, `gcc` and `g++` are those of this build,
  /// `-fplugin=optree.so` is found, and $SOURCE is the project's folder.
  Outcome run(const std::string& command) const;
  /// Like run(), but throws if the command fails. Returns its output.
  std::string must(const std::string& command) const;
  /// Compiles a file of the folder with the plugin, into FILE.json. Returns the export, verified strictly.
  Module compile(const std::string& file, const std::string& flags = "") const;

 private:
  std::string folder_;
};

/// The verified export of a source text, or of a file of tests/cases.
Module export_c(std::string_view source, const std::string& flags = "");
Module export_cxx(std::string_view source, const std::string& flags = "");
Module export_case(const std::string& name, const std::string& flags = "");

/// The definition of the function or variable with this name or qualified name. Throws if there is none.
Op definition_of(const Module& module, std::string_view name);
/// The record, enum or typedef with this name or qualified name. Throws if there is none.
Type type_named(const Module& module, std::string_view name);
std::vector<Op> find_all(Op root, Kind kind);
/// The kinds of all that `root` contains, in order: "load integer_cst plus_expr".
std::string kinds_in(Op root);

/// The file tests/golden/NAME, to compare `actual` with. With OPTREE_UPDATE_GOLDEN=1 it is rewritten first.
std::string golden(const std::string& name, const std::string& actual);

}  // namespace optree::test
