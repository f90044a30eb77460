// A whole program: the exports of many units, joined as the linker joins their objects.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "optree/code.h"
#include "optree/diagnostics.h"
#include "optree/entity.h"
#include "optree/error.h"

namespace optree {

class Program;
class UnitIdentity;

struct ProjectOptions {
  /// An executable or shared library with its symbol table. If set, the project has only the code in it.
  std::string image = {};
  /// The exports are of an earlier version, so sources that have changed since are not remarked on.
  bool is_old = false;
  /// For the source lines of messages, as in Diagnostics.
  std::string source_root = {};
};

/// One export of a project. It and its module are valid only during the call that receives it.
class Unit {
 public:
  Unit(Program& program, UnitIdentity& identity) : program_(program), identity_(identity) {}

  const Module& module() const;
  /// The export's file.
  const std::string& path() const;

  /// Of a function or variable, local ones too. A declaration and an alias have the id of the definition that
  /// the linker gives them. The first call may read all units once more to find that.
  EntityId id_of(Value declaration);
  EntityId id_of(Type declared);
  EntityId id_of(Field field);
  EntityId id_of(Type enumeration, std::string_view enumerator);
  SourcePlace place_of(const Location& location) const;

  /// Adds a message to Project::messages().
  void report(Severity severity, Op op, std::string_view message);
  void warning(Op op, std::string_view message) { report(Severity::warning, op, message); }
  void error(Op op, std::string_view message) { report(Severity::error, op, message); }

 private:
  Program& program_;
  UnitIdentity& identity_;
  std::shared_ptr<struct UnitMessages> messages_;
};

/// Holds one unit in memory for each core. All its functions throw Error, also for a stale or unsound export.
class Project {
 public:
  /// Each path is an export, or a folder with exports at any depth. "-" is standard input.
  explicit Project(std::span<const std::string> paths, const ProjectOptions& options = {});
  explicit Project(const std::string& path, const ProjectOptions& options = {})
      : Project(std::span(&path, 1), options) {}
  Project(Project&&) noexcept;
  Project& operator=(Project&&) noexcept;
  ~Project();

  /// The exports' files.
  std::vector<std::string> units();
  /// Calls `job` on all cores at once, so what the calls share needs a lock.
  void for_each_unit(const std::function<void(Unit&)>& job);
  /// The same for each function with a body. One that several units have, as from a header, comes once for
  /// each version that they have of it. Those of system headers come only with `all`.
  void for_each_function(const std::function<void(Unit&, Function)>& job, bool all = false);

  /// All that is declared outside functions, sorted by id.
  const std::vector<Entity>& entities();
  /// Null if there is none.
  const Entity* find(EntityId id);

  /// What units have reported, in GCC's style and in the order of the source. Equal messages at one place
  /// come once.
  std::string messages() const;
  /// One line on sources that have changed since they were exported; empty if there are none.
  std::string note() const;

  /// For optree's own queries.
  Program& program() { return *program_; }

 private:
  std::unique_ptr<Program> program_;
  std::optional<std::vector<Entity>> entities_;
};

}  // namespace optree
