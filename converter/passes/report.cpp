#include "passes/report.h"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "json/json_text.h"
#include "model/text.h"
#include "optree/error.h"
#include "optree/verify.h"

namespace optree {
namespace {

std::size_t count_operations(const Module& module) { return module.root().subtree().count() - 1; }

std::map<std::string_view, std::int64_t> count_actions(const Changes& changes) {
  std::map<std::string_view, std::int64_t> counts;
  for (const Change& change : changes) ++counts[change.action];
  return counts;
}

/// "erased local" becomes "erased 2 locals".
std::string with_count(std::string_view action, std::int64_t count) {
  const std::size_t space = action.find(' ');
  const std::string_view plural = count == 1 ? "" : action.ends_with("ch") ? "es" : "s";
  return fmt::format("{} {}{}{}", action.substr(0, space), count, action.substr(space), plural);
}

void append_change(JsonText& out, const Module& module, const Change& change) {
  ((out << "{\"action\":").text(change.action) << ",\"subject\":").text(change.subject);
  if (change.location) {
    (out << ",\"file\":").text(module.file(change.location.file).path);
    out << ",\"line\":" << change.location.caret.line << ",\"column\":" << change.location.caret.column;
  }
  out << '}';
}

}  // namespace

PassReport::PassReport(Module& module, std::span<const Pass> passes) : module_(module) {
  for (const Pass& pass : passes) {
    const std::size_t before = runs_.empty() ? count_operations(module) : runs_.back().operations_after;
    Changes changes = pass.run(module);
    runs_.push_back(
        {pass.name, before, changes.empty() ? before : count_operations(module), std::move(changes)});
  }
  for (const Violation& violation : verify(module, {.most = 1})) {
    throw Error(fmt::format("{}: the passes broke a rule of the model: {}",
                            module.describe(violation.op ? violation.op.nearest_location() : Location()),
                            violation.message));
  }
}

std::string PassReport::text(bool lists_changes) const {
  std::string out;
  for (const Run& run : runs_) {
    for (const Change& change : lists_changes ? std::span(run.changes) : std::span<const Change>()) {
      out += fmt::format("{}: {} {} [{}]\n", module_.describe(change.location), change.action,
                         change.subject.empty() ? "<unnamed>" : printable(change.subject), run.pass);
    }
    out += run.pass;
    std::string_view separator = ": ";
    for (const auto& [action, count] : count_actions(run.changes))
      out.append(std::exchange(separator, ", ")).append(with_count(action, count));
    out += run.changes.empty()
               ? ": no change\n"
               : fmt::format("; operations {} -> {}\n", run.operations_before, run.operations_after);
  }
  return out;
}

std::string PassReport::json(bool lists_changes) const {
  JsonText out;
  out << '[';
  for (const Run& run : runs_) {
    (out << (&run == runs_.data() ? "" : ",\n") << "{\"pass\":").text(run.pass);
    out << ",\"operations_before\":" << static_cast<std::int64_t>(run.operations_before)
        << ",\"operations_after\":" << static_cast<std::int64_t>(run.operations_after) << ",\"counts\":{";
    std::string_view separator;
    for (const auto& [action, count] : count_actions(run.changes))
      (out << std::exchange(separator, ",")).text(action) << ':' << count;
    out << '}';
    if (lists_changes) {
      out << ",\"changes\":[";
      for (const Change& change : run.changes)
        append_change(out << (&change == run.changes.data() ? "\n" : ",\n"), module_, change);
      out << ']';
    }
    out << '}';
  }
  return std::string(out.view()) + "]\n";
}

}  // namespace optree
