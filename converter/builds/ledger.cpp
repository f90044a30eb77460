#include "builds/ledger.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <fstream>
#include <set>

#include "io/output_file.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

namespace fs = std::filesystem;

// A record is a heading, and then each input with its state. A NUL ends each of them.
constexpr std::string_view missing = "missing";
/// No file is ever in this state.
constexpr std::string_view changed = "changed";

int open_folder(const fs::path& path) {
  make_folder(path);
  return ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
}

std::string input_of(FileUse use, const std::string& path) {
  return static_cast<char>(use == FileUse::looked_for ? use : FileUse::read) + path;
}

/// GCC tries each file of a folder NAME.gch as a precompiled header. What other folders hold is no input.
std::string state_of_folder(const fs::path& path) {
  if (path.extension() != ".gch") return "folder";
  std::set<std::string> names;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored))
    names.insert(entry.path().filename().string());
  return digest(join_command({names.begin(), names.end()}));
}

std::string examine(const std::string& input) {
  const std::string path = input.substr(1);
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::string(missing);
  if (S_ISDIR(status.st_mode)) return state_of_folder(path);
  if (static_cast<FileUse>(input.front()) == FileUse::read)
    return digest_of_file(path).value_or("unreadable");
  return "file";
}

bool changed_since(const std::string& path, std::chrono::system_clock::time_point start) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return true;
  if (S_ISDIR(status.st_mode)) return false;
  return std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec) >
         start.time_since_epoch();
}

}  // namespace

fs::path records_folder(const ExportFolder& folder, const std::string& tag) {
  return folder.absolute() / ".optree" / tag;
}

Ledger::Ledger(const ExportFolder& folder, const fs::path& database)
    : exports_(folder.absolute()),
      records_(records_folder(folder, folder.tag_of(database))),
      lock_(open_folder(records_)) {
  if (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw Error("another run is exporting this build to " + printable(exports_.string()));
}

std::string Ledger::heading(const std::string& name, const std::string& command) const {
  std::error_code ignored;
  const std::uintmax_t size = fs::file_size(exports_ / name, ignored);
  return digest(command) + ' ' + std::to_string(size);
}

const std::string& Ledger::state_of(const std::string& input) {
  std::unique_lock held(states_lock_);
  if (const auto found = states_.find(input); found != states_.end()) return found->second;
  held.unlock();
  std::string state = examine(input);
  held.lock();
  return states_.emplace(input, std::move(state)).first->second;
}

// A missing folder stands for all the headers that GCC looked for in it.
std::string Ledger::outermost_missing(const std::string& path) {
  std::string outermost = path;
  for (std::size_t slash = 0; (slash = outermost.rfind('/')) != 0 && slash != std::string::npos;
       outermost.resize(slash)) {
    if (state_of(input_of(FileUse::looked_for, outermost.substr(0, slash))) != missing) break;
  }
  return outermost;
}

bool Ledger::is_current(const std::string& name, const std::string& command) {
  std::ifstream record((records_ / name).concat(record_ending));
  std::string input;
  std::string state;
  if (!std::getline(record, state, '\0') || state != heading(name, command)) return false;
  while (std::getline(record, input, '\0')) {
    if (input.empty() || !std::getline(record, state, '\0') || state != state_of(input)) return false;
  }
  return true;
}

void Ledger::record(const std::string& name, const std::string& command, const FileUses& inputs) {
  std::map<std::string, std::string_view> states;
  for (const auto& [path, use] : inputs) {
    if (use == FileUse::missed) {
      states.emplace(input_of(FileUse::looked_for, outermost_missing(path)), missing);
      continue;
    }
    // The state is taken before the time is checked, so that an edit cannot slip in between the two.
    const std::string_view state = state_of(input_of(use, path));
    states.emplace(input_of(use, path), changed_since(path, start_) ? changed : state);
  }
  std::string text = heading(name, command) + '\0';
  for (const auto& [input, state] : states) ((text += input + '\0') += state) += '\0';
  write_file((records_ / name).concat(record_ending).string(), text);
}

void Ledger::forget(const std::string& name) const {
  fs::remove(exports_ / name);
  fs::remove((records_ / name).concat(record_ending));
}

void Ledger::keep_only(const std::unordered_set<std::string>& names) const {
  for (const fs::directory_entry& entry : fs::directory_iterator(records_)) {
    if (entry.path().extension() != record_ending || !names.contains(entry.path().stem().string()))
      fs::remove_all(entry.path());
  }
}

}  // namespace optree
