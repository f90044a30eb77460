// Command lines and lists of files, as shells, GCC and make spell them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace optree {

using Words = std::vector<std::string>;

struct ShellCommand {
  Words words;
  /// The first thing that only a shell could act on, such as "&" or an open quote. Empty if there is none.
  std::string shell_syntax;
};

/// Splits a command and removes its quotes as a POSIX shell would. Expands nothing.
ShellCommand split_command(std::string_view command);
/// The arguments in one of GCC's @files.
Words split_response_file(std::string_view text);

/// The command that a shell would split into these words. Only those that need quotes get them.
std::string join_command(const Words& words);

}  // namespace optree
