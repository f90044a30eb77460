// Messages about the user's source, in GCC's style:
//   list.c: In function 'push':
//   list.c:9:7: warning: 'node' may be null
//       9 |   node->next = head;
//         |   ~~~~^~~~~~
#pragma once

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include "optree/module.h"

namespace optree {

class SourceLines;

enum class Severity { error, warning, note };

/// Writes text that is safe for a terminal. A source line is shown if its file is found and has not changed.
class Diagnostics {
 public:
  /// Sources are found where the compiler ran. Give `source_root` if they have moved, or a prefix map hides
  /// them.
  Diagnostics(const Module& module, std::ostream& out, std::string source_root = {});

  /// At the operation's location, or the nearest one. Names its function first, if that has changed.
  void report(Severity severity, Op op, std::string_view message);
  /// At a register's declaration, or at the operation that gives a result.
  void report(Severity severity, Value value, std::string_view message);
  /// A note follows for each macro that the location came from, innermost first, at its definition.
  void report(Severity severity, const Location& location, std::string_view message);

  template <typename Subject>
  void error(const Subject& subject, std::string_view message) {
    report(Severity::error, subject, message);
  }
  template <typename Subject>
  void warning(const Subject& subject, std::string_view message) {
    report(Severity::warning, subject, message);
  }
  template <typename Subject>
  void note(const Subject& subject, std::string_view message) {
    report(Severity::note, subject, message);
  }

  /// How many errors and warnings there have been.
  std::size_t count() const { return count_; }

 private:
  void name_function(Op inner, const Location& location);
  void write(Severity severity, const Location& location, std::string_view message);

  const Module& module_;
  std::ostream& out_;
  std::shared_ptr<SourceLines> sources_;
  Op function_;
  std::size_t count_ = 0;
};

}  // namespace optree
