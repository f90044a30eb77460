#include "builds/launchers.h"

#include <algorithm>
#include <deque>
#include <optional>

#include "builds/gcc_options.h"
#include "model/text.h"
#include "optree/error.h"
#include "system/process.h"

namespace optree {
namespace {

namespace fs = std::filesystem;

/// A program that runs the rest of its command line, and has no bearing on what that computes.
struct Launcher {
  std::string_view name;
  std::string_view options_with_value = {};  ///< Each is followed by a space.
  int operands = 0;                          ///< Between its options and the command.
};

constexpr Launcher launchers[] = {
    {"ccache"},
    {"sccache"},
    {"buildcache"},
    {"distcc"},
    {"icecc"},
    {"icerun"},
    {"command"},
    {"exec", "-a "},
    {"env", "-u --unset -C --chdir -S --split-string -a --argv0 "},
    {"nice", "-n --adjustment "},
    {"ionice", "-c --class -n --classdata "},
    {"chrt", "-T --sched-runtime -P --sched-period -D --sched-deadline ", 1},
    {"taskset", "", 1},
    {"time", "-f --format -o --output "},
    {"timeout", "-k --kill-after -s --signal ", 1},
    {"flock", "-w --wait --timeout -E --conflict-exit-code ", 1},
    {"stdbuf", "-i --input -o --output -e --error "},
    {"nohup"},
    {"setsid"},
};

constexpr int most_nested_commands = 32;

std::string base_name(const std::string& word) { return fs::path(word).filename().string(); }

bool is_assignment(const std::string& word) {
  return !word.starts_with('-') && word.find('=') < word.find('/');
}

const Launcher* launcher_called(const std::string& word) {
  const auto* found =
      std::find_if(std::begin(launchers), std::end(launchers),
                   [name = base_name(word)](const Launcher& each) { return each.name == name; });
  return found == std::end(launchers) ? nullptr : found;
}

class Unwrapper {
 public:
  Unwrapper(const ShellCommand& command, const fs::path& directory) : launch_{directory} { push(command); }

  Launch run() {
    while (!words_.empty() && take_launcher()) continue;
    if (words_.empty()) throw Error("the command names no compiler");
    if (words_.front().starts_with('-'))
      throw Error("the command gives the option " + printable(words_.front()) + " before its compiler");
    for (std::size_t count = program_length(); count > 0; --count) launch_.program.push_back(take());
    launch_.arguments.assign(words_.begin(), words_.end());
    return std::move(launch_);
  }

 private:
  void push(const ShellCommand& command) {
    if (!command.shell_syntax.empty())
      throw Error("the command holds " + command.shell_syntax + ", and commands are run without a shell");
    if (++commands_ > most_nested_commands) throw Error("the command nests too many others");
    words_.insert(words_.begin(), command.words.begin(), command.words.end());
  }

  std::string take() {
    if (words_.empty()) throw Error("the command names no compiler");
    std::string word = std::move(words_.front());
    words_.pop_front();
    return word;
  }

  bool has_at(std::size_t index, std::string_view word) const {
    return index < words_.size() && words_[index] == word;
  }

  /// Returns whether the first words were those of a launcher.
  bool take_launcher() {
    const std::string name = base_name(words_.front());
    if (is_assignment(words_.front())) {
      launch_.environment.push_back(take());
    } else if (const Launcher* launcher = launcher_called(name)) {
      take();
      take_options(*launcher);
      for (int count = 0; count < launcher->operands; ++count) take();
    } else if ((name == "sh" || name == "bash" || name == "dash") && has_at(1, "-c") && words_.size() == 3) {
      const std::string text = words_.back();
      words_.clear();
      push(split_command(text));
    } else if (name == "ctest" && has_at(1, "--launch")) {
      while (take() != "--") continue;
    } else {
      return (name == "cmake" || name == "cmake3") && has_at(1, "-E") && take_cmake();
    }
    return true;
  }

  bool take_cmake() {
    if (!has_at(2, "env") && !has_at(2, "time") && !has_at(2, "chdir") && !has_at(2, "__run_co_compile"))
      return false;
    words_.erase(words_.begin(), words_.begin() + 2);
    const std::string tool = take();
    if (tool == "chdir") launch_.directory /= take();
    // It runs a checker such as clang-tidy beside the compiler.
    while (tool == "__run_co_compile" && take() != "--") continue;
    // Unlike env, it takes options between the assignments.
    while (tool == "env" && !words_.empty() &&
           (words_.front().starts_with('-') || is_assignment(words_.front()))) {
      const std::string word = take();
      if (word == "--") break;
      if (word == "--modify") {
        modify(take());
      } else if (word.starts_with("--unset=") || is_assignment(word)) {
        launch_.environment.push_back(is_assignment(word) ? word : word.substr(word.find('=') + 1));
      } else {
        throw Error("cmake -E env has no option " + printable(word));
      }
    }
    return true;
  }

  /// CMake's NAME=OPERATION:VALUE.
  void modify(const std::string& change) {
    const std::string name = change.substr(0, change.find('='));
    const std::string rest = change.substr(std::min(name.size() + 1, change.size()));
    const std::string operation = rest.substr(0, rest.find(':'));
    const std::string value = rest.substr(std::min(operation.size() + 1, rest.size()));
    const std::string old = variable_after(launch_.environment, name).value_or("");
    const char* separator = old.empty() || operation.starts_with("string_") ? ""
                            : operation.starts_with("path_")                ? ":"
                                                                            : ";";
    if (operation == "reset") {
      std::erase_if(launch_.environment,
                    [&](const std::string& each) { return each.substr(0, each.find('=')) == name; });
    } else if (operation == "unset") {
      launch_.environment.push_back(name);
    } else {
      launch_.environment.push_back(name + '=' +
                                    (operation.ends_with("_append")    ? old + separator + value
                                     : operation.ends_with("_prepend") ? value + separator + old
                                                                       : value));
    }
  }

  /// As getopt does: "--name=value", "--name value", and letters of which the last may have a value.
  void take_options(const Launcher& launcher) {
    const auto has_value = [&](const std::string& option) {
      return (' ' + std::string(launcher.options_with_value)).find(' ' + option + ' ') != std::string::npos;
    };
    while (!words_.empty() && words_.front().starts_with('-')) {
      const std::string word = take();
      if (word == "--") return;
      if (word == "-" || word.starts_with("--")) {
        const std::string option = word.substr(0, word.find('='));
        apply(launcher, option,
              option != word      ? word.substr(option.size() + 1)
              : has_value(option) ? take()
                                  : "");
        continue;
      }
      for (std::size_t at = 1; at < word.size(); ++at) {
        const std::string option = {'-', word[at]};
        apply(launcher, option,
              !has_value(option)     ? ""
              : at + 1 < word.size() ? word.substr(at + 1)
                                     : take());
        if (has_value(option)) break;
      }
    }
  }

  void apply(const Launcher& launcher, const std::string& option, const std::string& value) {
    if (launcher.name != "env") return;
    if (option == "-" || option == "-i" || option == "--ignore-environment")
      launch_.environment = {std::string(unset_all)};
    if (option == "-u" || option == "--unset") launch_.environment.push_back(value);
    if (option == "-C" || option == "--chdir") launch_.directory /= value;
    if (option == "-S" || option == "--split-string") push(split_command(value));
  }

  /// A program that is not named like GCC is a launcher if GCC's name follows, and otherwise a compiler.
  std::size_t program_length() const {
    for (std::size_t at = 0; at < words_.size(); ++at) {
      if (is_named_like_gcc(words_[at]) && (at == 0 || !takes_next_word(words_[at - 1]))) return at + 1;
    }
    return 1;
  }

  Launch launch_;
  std::deque<std::string> words_;
  int commands_ = 0;
};

}  // namespace

bool is_named_like_gcc(const std::string& word) {
  if (word.starts_with('-') || is_assignment(word)) return false;
  std::string name = base_name(word);
  name.erase(name.find_last_not_of("0123456789.-") + 1);
  name.erase(0, name.rfind('-') + 1);
  return name == "gcc" || name == "g++" || name == "cc" || name == "c++";
}

Launch find_compiler(const ShellCommand& command, const fs::path& directory) {
  return Unwrapper(command, directory).run();
}

}  // namespace optree
