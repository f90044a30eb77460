#include "print/stats.h"

#include <mutex>

#include "cli/command.h"
#include "exports/exports.h"
#include "system/parallel.h"

namespace optree::cli {
namespace {

class CountKinds : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.paths(paths_);
    arguments.json(as_json_);
  }

  ExitStatus run() override {
    const std::vector<std::string> files = find_exports(paths_);
    Stats stats;
    std::mutex lock;
    in_parallel(files.size(), [&](std::size_t index) {
      const Module module = load_sound(files[index], &freshness());
      const std::scoped_lock held(lock);
      stats.add(module);
    });
    output(as_json_ ? stats.json() : stats.text());
    return fine;
  }

 private:
  std::vector<std::string> paths_;
  bool as_json_ = false;
};

const Registration<CountKinds> registration("stats", "Count the operations of exports by kind");

}  // namespace
}  // namespace optree::cli
