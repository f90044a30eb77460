#include "support/workspace.h"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

#include "exports/exports.h"
#include "io/input_file.h"
#include "io/output_file.h"

namespace optree::test {
namespace {

Module export_text(const std::string& name, std::string_view source, const std::string& flags) {
  const Workspace workspace;
  workspace.write(name, source);
  return workspace.compile(name, flags);
}

}  // namespace

Workspace::Workspace() : folder_((std::filesystem::temp_directory_path() / "optree-test-XXXXXX").string()) {
  if (::mkdtemp(folder_.data()) == nullptr) throw Error("cannot make " + folder_);
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void Workspace::write(const std::string& name, std::string_view content) const {
  std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
  write_file(path(name), content);
}

std::string Workspace::read(const std::string& name) const { return read_file(path(name)); }

bool Workspace::has(const std::string& name) const { return std::filesystem::exists(path(name)); }

Outcome Workspace::run(const std::string& command) const {
  const std::string script = "export PATH='" OPTREE_BUILD_DIR "/tests/bin':'" OPTREE_BUILD_DIR
                             "':\"$PATH\" LC_ALL=C SOURCE='" OPTREE_SOURCE_DIR
                             "' LD_LIBRARY_PATH='" OPTREE_BUILD_DIR "'\ncd '" +
                             folder_ + "' && {\n" + command + "\n} </dev/null >.out 2>.err";
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

std::string Workspace::must(const std::string& command) const {
  const Outcome outcome = run(command);
  if (outcome.status != 0)
    throw Error(command + "\nended with " + std::to_string(outcome.status) + ":\n" + outcome.err +
                outcome.out);
  return outcome.out;
}

Module Workspace::compile(const std::string& file, const std::string& flags) const {
  must("gcc -fplugin=optree.so -fplugin-arg-optree-out='" + file + ".json' -w -S -o /dev/null " + flags +
       " '" + file + "'");
  std::vector<Finding> findings;
  Module module = load_and_verify(path(file + ".json"), {.strict = true}, findings);
  if (!findings.empty()) throw Error(findings.front().text());
  return module;
}

Module export_c(std::string_view source, const std::string& flags) {
  return export_text("unit.c", source, flags);
}

Module export_cxx(std::string_view source, const std::string& flags) {
  return export_text("unit.cpp", source, flags);
}

Module export_case(const std::string& name, const std::string& flags) {
  return export_text(name, read_file(OPTREE_SOURCE_DIR "/tests/cases/" + name), flags);
}

Op definition_of(const Module& module, std::string_view name) {
  for (const Op op : module.root().subtree()) {
    if (!op.is(Kind::function_decl) && !op.is(Kind::var_decl)) continue;
    if (op.operand(0).name() == name || op.operand(0).qualified_name() == name) return op;
  }
  throw Error("no definition of " + std::string(name));
}

Type type_named(const Module& module, std::string_view name) {
  for (const Type type : module.types()) {
    if (type.name() == name || type.attributes().text(Key::qualified_name) == name) return type;
  }
  throw Error("no type " + std::string(name));
}

std::vector<Op> find_all(Op root, Kind kind) {
  std::vector<Op> found;
  for (const Op op : root.subtree()) {
    if (op.is(kind)) found.push_back(op);
  }
  return found;
}

std::string kinds_in(Op root) {
  std::string kinds;
  for (const Op op : root.subtree()) {
    if (op != root) kinds.append(kinds.empty() ? "" : " ").append(name_of(op.kind()));
  }
  return kinds;
}

std::string golden(const std::string& name, const std::string& actual) {
  const std::string path = OPTREE_SOURCE_DIR "/tests/golden/" + name;
  if (std::getenv("OPTREE_UPDATE_GOLDEN") != nullptr) write_file(path, actual);
  return read_file(path);
}

}  // namespace optree::test
