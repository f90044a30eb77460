#include "optree/compare.h"

#include <fmt/format.h>

#include <algorithm>

#include "dump/lowering.h"
#include "dump/match.h"
#include "dump/pairing.h"
#include "exports/exports.h"
#include "model/text.h"
#include "system/parallel.h"

namespace optree {
namespace {

using dump::Verdict;
using Problem = Comparison::Problem;

struct Outcome {
  Verdict verdict;
  std::size_t shown = 0;
  std::size_t hidden = 0;
};

/// Visits the operations of one function, without those of the functions nested in it.
template <typename Visit>
void for_each_operation(Op definition, Visit visit) {
  walk(
      definition,
      [&](Op op) {
        if (op == definition) return true;
        visit(op);
        return !op.is(Kind::function_decl) &&
               !(op.is(Kind::decl_expr) && op.attributes().flag(Key::implicit));
      },
      [](Op) {});
}

Outcome compare_function(const dump::Context& context, Op definition, const dump::DumpedFunction& dumped,
                         bool is_raw) {
  Outcome outcome{is_raw ? match_raw(context, definition, dumped) : match_text(context, definition, dumped)};
  Verdict& verdict = outcome.verdict;
  std::vector<Op> shown = std::move(verdict.shown);
  const auto index = [](Op op) { return op.id().index; };
  std::ranges::sort(shown, {}, index);
  for_each_operation(definition, [&](Op op) {
    if (op.is(Kind::opaque)) {
      verdict.result = Verdict::Result::not_compared;
      verdict.cause =
          fmt::format("the tree code {} is opaque in the export", op.attributes().text(Key::code));
      verdict.op = op;
    }
    if (dump::is_node(op))
      ++(std::ranges::binary_search(shown, index(op), {}, index) ? outcome.shown : outcome.hidden);
  });
  return outcome;
}

Comparison::Finding finding(const Module& module, Problem problem, Op definition, Op where) {
  const Value function = definition.operand(0);
  const std::string_view signature = function.attributes().text(Key::signature);
  return {problem, std::string(signature.empty() ? function.name() : signature), std::string(function.key()),
          module.describe((where ? where : definition).nearest_location())};
}

void add_outcome(Comparison& comparison, const Module& module, Op definition, const DumpHeading& heading,
                 Outcome& outcome) {
  Verdict& verdict = outcome.verdict;
  if (verdict.result == Verdict::Result::match) {
    ++comparison.matching;
    comparison.nodes_compared += outcome.shown;
    comparison.nodes_not_shown += outcome.hidden;
    return;
  }
  const bool differs = verdict.result == Verdict::Result::differs;
  Comparison::Finding& added = comparison.findings.emplace_back(
      finding(module, differs ? Problem::differs : Problem::not_compared, definition, verdict.op));
  added.dump_line = differs ? verdict.dump_line : heading.line;
  added.cause = std::move(verdict.cause);
  if (!differs) return;
  added.exported = std::move(verdict.exported);
  added.dumped = std::move(verdict.dumped);
}

/// Only the first line tells: a later carriage return may be part of a string.
bool ends_lines_with_returns(std::string_view dump) {
  const std::string_view first_end = dump.substr(std::min(dump.find_first_of("\r\n"), dump.size()), 2);
  return first_end.starts_with('\r') && first_end != "\r\n";
}

void require_comparable(const Module& module) {
  if (!module.is_cxx() || dump::is_original_stage(module)) return;
  throw Error(module.describe({}) +
              ": GCC folds C++ after the hook of the default stage, so this export cannot equal the dump; "
              "export with -fplugin-arg-optree-stage=original");
}

}  // namespace

std::size_t Comparison::count(Problem problem) const {
  return std::ranges::count(findings, problem, &Finding::problem);
}

Comparison compare(Module module, std::string_view dump, const std::string& dump_name) {
  require_comparable(module);
  const bool has_lost_returns = ends_lines_with_returns(dump);
  std::string converted(has_lost_returns ? dump : "");
  std::ranges::replace(converted, '\r', '\n');
  if (has_lost_returns) dump = converted;
  Comparison comparison;
  comparison.is_raw = is_raw_dump(dump);
  const std::vector<dump::DumpedFunction> dumped = dump::list_functions(dump, comparison.is_raw, dump_name);
  if (dumped.empty())
    throw Error(printable(dump_name) +
                ": nothing to compare: it has no function; is it from -fdump-tree-original?");
  const bool is_original = dump::is_original_stage(module);
  const std::string_view marker = comparison.is_raw ? " debug_begin_stmt type: @" : "# DEBUG BEGIN STMT;";
  if (!is_original) dump::lower_control_flow(module, dump.find(marker) != std::string_view::npos);
  const dump::Pairing pairing = dump::pair_functions(module, dumped);
  if (std::ranges::none_of(pairing.definitions,
                           [](Op definition) { return static_cast<bool>(definition); })) {
    throw Error(fmt::format("{}: nothing to compare: the export of {} has none of its functions",
                            printable(dump_name), module.describe({})));
  }
  const dump::Context context{
      .module = module, .is_default_stage = !is_original, .has_lost_returns = has_lost_returns};
  std::vector<Outcome> outcomes(dumped.size());
  in_parallel(dumped.size(), [&](std::size_t index) {
    if (const Op definition = pairing.definitions[index])
      outcomes[index] = compare_function(context, definition, dumped[index], comparison.is_raw);
  });
  for (std::size_t index = 0; index < dumped.size(); ++index) {
    const DumpHeading& heading = dumped[index].heading;
    if (const Op definition = pairing.definitions[index]) {
      add_outcome(comparison, module, definition, heading, outcomes[index]);
    } else if (pairing.is_outside[index]) {
      ++comparison.outside_scope;
    } else {
      comparison.findings.push_back(
          {Problem::missing_in_export, std::string(heading.name), {}, {}, heading.line});
    }
  }
  for (const Op definition : pairing.not_in_dump)
    comparison.findings.push_back(finding(module, Problem::missing_in_dump, definition, {}));
  for (const Op definition : module.definitions())
    comparison.never_dumped +=
        definition.is(Kind::function_decl) && !dump::is_ever_dumped(definition) ? 1 : 0;
  return comparison;
}

}  // namespace optree
