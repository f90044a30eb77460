// What stands behind a Project: its units' files, and what is known of them as a whole.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "exports/freshness.h"
#include "optree/project.h"
#include "project/linker.h"

namespace optree {

class Image;

class Program {
 public:
  using Job = std::function<void(UnitIdentity&)>;
  /// A file, a line, a column and a message.
  using MessageKey = std::tuple<std::string, std::uint32_t, std::uint32_t, std::string>;

  Program(std::span<const std::string> paths, ProjectOptions options);
  ~Program();

  const ProjectOptions& options() const { return options_; }
  std::size_t size() const { return units_.size(); }
  const std::string& path(std::size_t unit) const { return units_[unit].path; }
  const std::string& source(std::size_t unit) const { return units_[unit].source; }

  /// The format versions of the exports.
  const std::set<int>& formats() const { return formats_; }
  /// From now on, each module is changed so before a job sees it.
  void prepare_with(std::function<void(Module&)> prepare);

  /// Whether the image has the unit, or the function or variable. Without an image, always.
  bool has_unit(std::size_t index) const;
  bool has(UnitIdentity& unit, Value global) const;

  /// Runs `job` on one unit, whose module lives at least as long as the call.
  void with_unit(std::size_t index, const Job& job);
  /// Runs `job` for each unit on all cores.
  void for_each_unit(const Job& job);
  /// The same, and links the units along the way. `with_types` is as for UnitSymbols.
  const Linker& link(const Job& job, bool with_types = false);
  /// Reads all units if they are not linked yet. A job may call it.
  const Linker& linker();

  std::string note() const { return freshness_.note(); }
  /// Of equal messages, the first unit's is kept.
  void add_message(MessageKey key, std::size_t unit, std::string text);
  std::string messages() const;

 private:
  struct UnitFile {
    std::string path;
    std::string source = {};
    int format = 0;
    std::shared_ptr<Module> module = {};  ///< Only if it is the only one, or cannot be read again.
  };

  void open(UnitFile& unit);

  ProjectOptions options_;
  Freshness freshness_;
  std::vector<UnitFile> units_;
  std::set<int> formats_;
  std::function<void(Module&)> prepare_;
  FileTable files_;
  std::unique_ptr<Image> image_;
  std::unique_ptr<Linker> linker_;
  bool has_linked_types_ = false;
  std::mutex link_lock_;
  mutable std::mutex messages_lock_;
  std::map<MessageKey, std::pair<std::size_t, std::string>> messages_;
};

/// The identities of a module that is looked at by itself.
class LoneUnit {
 public:
  explicit LoneUnit(const Module& module);

  UnitIdentity& identity() { return identity_; }
  const Linker& linker() { return linker_.add(UnitSymbols(identity_, false)), linker_; }

 private:
  std::string path_;
  FileTable files_;
  UnitIdentity identity_;
  Linker linker_;
};

}  // namespace optree
