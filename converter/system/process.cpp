#include "system/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <sstream>

#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

using Words = std::vector<std::string>;

Words changed_environment(const Words& changes) {
  Words all;
  for (char** variable = environ; *variable != nullptr; ++variable) all.emplace_back(*variable);
  for (const std::string& change : changes) {
    if (change == unset_all) all.clear();
    const std::string start = change.substr(0, change.find('=')) + '=';
    std::erase_if(all, [&](const std::string& variable) { return variable.starts_with(start); });
    if (change.starts_with(start)) all.push_back(change);
  }
  return all;
}

std::vector<char*> pointers_to(const Words& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::optional<std::string> variable_after(const Words& changes, const std::string& name) {
  const auto last = std::find_if(changes.rbegin(), changes.rend(), [&](const std::string& change) {
    return change == unset_all || change.substr(0, change.find('=')) == name;
  });
  if (last != changes.rend())
    return last->size() > name.size() ? std::optional(last->substr(name.size() + 1)) : std::nullopt;
  const char* ours = std::getenv(name.c_str());
  return ours != nullptr ? std::optional<std::string>(ours) : std::nullopt;
}

std::filesystem::path find_program(const std::string& name, const std::filesystem::path& directory,
                                   const Words& environment) {
  const std::optional<std::string> path = variable_after(environment, "PATH");
  // An empty part, also at the end, is the working folder.
  std::istringstream folders(name.find('/') != std::string::npos ? "."
                                                                 : path.value_or("/bin:/usr/bin") + ':');
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::filesystem::path program = directory / folder / name;
    if (::access(program.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(program)) return program;
  }
  throw Error("cannot find the program " + printable(name));
}

std::string Process::run() const {
  const Words variables = changed_environment(environment);
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  if (input) {
    ::posix_spawn_file_actions_adddup2(&actions, *input, STDIN_FILENO);
  } else {
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  }
  if (output) ::posix_spawn_file_actions_adddup2(&actions, *output, STDOUT_FILENO);
  if (errors) ::posix_spawn_file_actions_adddup2(&actions, *errors, STDERR_FILENO);
  if (!directory.empty()) ::posix_spawn_file_actions_addchdir_np(&actions, directory.c_str());
  pid_t child = 0;
  const int failure = ::posix_spawnp(&child, program.c_str(), &actions, nullptr,
                                     pointers_to(arguments).data(), pointers_to(variables).data());
  ::posix_spawn_file_actions_destroy(&actions);
  const std::string name = printable(arguments.front());
  if (failure != 0)
    throw Error("cannot run " + name + (directory.empty() ? "" : " in " + printable(directory.string())) +
                ": " + std::strerror(failure));
  int status = 0;
  while (::waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw Error("cannot wait for " + name + ": " + std::strerror(errno));
  }
  if (WIFSIGNALED(status)) return name + " was ended by signal " + std::to_string(WTERMSIG(status));
  return WEXITSTATUS(status) == 0 ? "" : name + " ended with status " + std::to_string(WEXITSTATUS(status));
}

}  // namespace optree
