#include "project/ledger.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <fstream>

#include "io/input_file.h"
#include "io/output_file.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

namespace fs = std::filesystem;

// A record is a heading, then a path and a digest for each input. A NUL ends each of them.
constexpr std::string_view record_ending = ".inputs";

int open_folder(const fs::path& path) {
  make_folder(path);
  return ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
}

bool changed_since(const std::string& path, Ledger::Time start) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return false;
  return std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec) >
         start.time_since_epoch();
}

}  // namespace

Ledger::Ledger(const ExportFolder& folder, const fs::path& database)
    : exports_(folder.absolute()),
      records_(exports_ / ".optree" / folder.tag_of(database)),
      lock_(open_folder(records_)) {
  if (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw Error("another run is exporting this build to " + printable(exports_.string()));
}

std::string Ledger::heading(const std::string& name, const std::string& command) const {
  std::error_code missing;
  const std::uintmax_t size = fs::file_size(exports_ / name, missing);
  return digest(command) + ' ' + std::to_string(size);
}

std::string Ledger::content_of(const std::string& path) {
  std::unique_lock held(contents_lock_);
  if (const auto found = contents_.find(path); found != contents_.end()) return found->second;
  held.unlock();
  std::string content = "missing";
  try {
    if (fs::is_regular_file(path)) content = digest(read_file(path));
  } catch (const std::runtime_error&) {
    content = "unreadable";
  }
  held.lock();
  return contents_.emplace(path, content).first->second;
}

bool Ledger::is_current(const std::string& name, const std::string& command) {
  std::ifstream record((records_ / name).concat(record_ending));
  std::string path;
  std::string content;
  if (!std::getline(record, content, '\0') || content != heading(name, command)) return false;
  while (std::getline(record, path, '\0')) {
    if (!std::getline(record, content, '\0') || content != content_of(path)) return false;
  }
  return true;
}

void Ledger::record(const std::string& name, const std::string& command, const Words& inputs, Time start) {
  std::string text = heading(name, command) + '\0';
  for (const std::string& path : inputs) {
    // In this order, so that an edit cannot slip in between the two.
    const std::string content = content_of(path);
    text += path + '\0' + (changed_since(path, start) ? "changed" : content) + '\0';
  }
  write_file((records_ / name).concat(record_ending).string(), text);
}

void Ledger::forget(const std::string& name) const {
  fs::remove(exports_ / name);
  fs::remove((records_ / name).concat(record_ending));
}

std::size_t Ledger::keep_only(const std::unordered_set<std::string>& names) const {
  std::size_t count = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(records_)) {
    const std::string name = entry.path().stem().string();
    if (names.contains(name) && entry.path().extension() == record_ending) continue;
    fs::remove_all(entry.path());
    if (name.ends_with(export_ending) && !names.contains(name)) count += fs::remove(exports_ / name) ? 1 : 0;
  }
  return count;
}

}  // namespace optree
