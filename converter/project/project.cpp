// The public face of a Program.
#include "optree/project.h"

#include <algorithm>
#include <sstream>

#include "project/catalog.h"
#include "project/functions.h"

namespace optree {

/// One Diagnostics serves all messages of a unit, so that each source is read once.
struct UnitMessages {
  UnitMessages(const Module& module, const std::string& source_root)
      : diagnostics(module, text, source_root) {}

  std::ostringstream text;
  Diagnostics diagnostics;
};

const Module& Unit::module() const { return identity_.module(); }
const std::string& Unit::path() const { return identity_.export_path(); }
SourcePlace Unit::place_of(const Location& location) const { return optree::place_of(module(), location); }

EntityId Unit::id_of(Value declaration) {
  if (!declaration.is_register())
    throw Error("only a function or a variable has an id, and not an operation's result");
  const Reference reference = identity_.reference(declaration);
  return reference.symbol || identity_.alias_target(declaration) ? program_.linker().id_of(reference)
                                                                 : reference.own;
}

EntityId Unit::id_of(Type declared) {
  const Reference reference =
      identity_.reference(declared.kind() == TypeKind::typedef_type ? declared : declared.stripped());
  return reference.own ? reference.own : program_.linker().id_of(reference);
}

EntityId Unit::id_of(Field field) { return identity_.id_of(field); }
EntityId Unit::id_of(Type enumeration, std::string_view enumerator) {
  return identity_.id_of(enumeration, enumerator);
}

void Unit::report(Severity severity, Op op, std::string_view message) {
  if (!messages_) messages_ = std::make_shared<UnitMessages>(module(), program_.options().source_root);
  // Each message stands by itself once they are sorted, so none may lean on a heading with its function's
  // name.
  const Location at = op.nearest_location();
  messages_->diagnostics.report(severity, at, message);
  program_.add_message({identity_.file(at.file).path, at.caret.line, at.caret.column, std::string(message)},
                       identity_.index(), std::exchange(messages_->text, {}).str());
}

Project::Project(std::span<const std::string> paths, const ProjectOptions& options)
    : program_(std::make_unique<Program>(paths, options)) {}
Project::Project(Project&&) noexcept = default;
Project& Project::operator=(Project&&) noexcept = default;
Project::~Project() = default;

std::vector<std::string> Project::units() {
  std::vector<std::string> paths;
  for (std::size_t index = 0; index < program_->size(); ++index) {
    if (program_->has_unit(index)) paths.push_back(program_->path(index));
  }
  return paths;
}

void Project::for_each_unit(const std::function<void(Unit&)>& job) {
  program_->for_each_unit([&](UnitIdentity& identity) {
    Unit unit(*program_, identity);
    job(unit);
  });
}

void Project::for_each_function(const std::function<void(Unit&, Function)>& job, bool all) {
  for_each_version(
      *program_,
      [&](UnitIdentity& unit, Function function) {
        return all || !unit.module().in_system_header(function.location());
      },
      [&](UnitIdentity& identity, std::span<const Function> functions) {
        Unit unit(*program_, identity);
        for (const Function function : functions) job(unit, function);
      });
}

const std::vector<Entity>& Project::entities() {
  if (!entities_) entities_ = list_entities(*program_);
  return *entities_;
}

const Entity* Project::find(EntityId id) {
  const std::vector<Entity>& all = entities();
  const auto found =
      std::partition_point(all.begin(), all.end(), [&](const Entity& each) { return each.id < id; });
  return found != all.end() && found->id == id ? &*found : nullptr;
}

std::string Project::messages() const { return program_->messages(); }
std::string Project::note() const { return program_->note(); }

}  // namespace optree
