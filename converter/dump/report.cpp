#include <fmt/format.h>

#include <array>
#include <utility>

#include "json/json_text.h"
#include "model/text.h"
#include "optree/compare.h"

namespace optree {
namespace {

using Problem = Comparison::Problem;

constexpr std::array<std::string_view, 4> problem_keys = {"differs", "not_compared", "missing_in_export",
                                                          "missing_in_dump"};

std::string describe(const Comparison::Finding& finding, const std::string& dump_name) {
  const std::string function = printable(finding.function);
  const std::string in_dump = fmt::format("{}:{}", printable(dump_name), finding.dump_line);
  switch (finding.problem) {
    case Problem::missing_in_export:
      return fmt::format("{}:1: {}: missing in the export\n", in_dump, function);
    case Problem::missing_in_dump:
      return fmt::format("{}: {}: missing in the dump\n", finding.source, function);
    case Problem::not_compared:
      return fmt::format("{}: {}: not compared: {}\n", finding.source, function, printable(finding.cause));
    case Problem::differs: break;
  }
  return fmt::format("{}: {}: {} from {}\n  export: {}\n  dump:   {}\n", finding.source, function,
                     finding.cause, in_dump, printable(finding.exported), printable(finding.dumped));
}

}  // namespace

std::string report_text(const Comparison& comparison, const std::string& dump_name) {
  std::string text;
  for (const Comparison::Finding& finding : comparison.findings) text += describe(finding, dump_name);
  return text + fmt::format(
                    "functions: {} match, {} differ, {} not compared, {} missing in the export, {} missing "
                    "in the dump, "
                    "{} outside the export's scope, {} that GCC never dumps\n"
                    "nodes: {} compared, {} that the {} dump does not show\n",
                    comparison.matching, comparison.count(Problem::differs),
                    comparison.count(Problem::not_compared), comparison.count(Problem::missing_in_export),
                    comparison.count(Problem::missing_in_dump), comparison.outside_scope,
                    comparison.never_dumped, comparison.nodes_compared, comparison.nodes_not_shown,
                    comparison.is_raw ? "raw" : "text");
}

std::string report_json(const Comparison& comparison) {
  JsonText out;
  out << fmt::format(R"({{"form":"{}","functions":{{"match":{})", comparison.is_raw ? "raw" : "text",
                     comparison.matching);
  for (std::size_t index = 0; index < problem_keys.size(); ++index)
    out << fmt::format(R"(,"{}":{})", problem_keys[index], comparison.count(static_cast<Problem>(index)));
  out << fmt::format(
      R"(,"outside_scope":{},"never_dumped":{}}},"nodes":{{"compared":{},"not_shown":{}}},"findings":[)",
      comparison.outside_scope, comparison.never_dumped, comparison.nodes_compared,
      comparison.nodes_not_shown);
  for (const Comparison::Finding& finding : comparison.findings) {
    out << (&finding == comparison.findings.data() ? "\n" : ",\n") << "{\"problem\":";
    out.text(problem_keys[static_cast<std::size_t>(finding.problem)]);
    const std::pair<std::string_view, std::string_view> texts[] = {
        {"function", finding.function}, {"key", finding.key},         {"source", finding.source},
        {"cause", finding.cause},       {"export", finding.exported}, {"dump", finding.dumped}};
    for (const auto& [key, text] : texts) {
      if (!text.empty()) (out << ",\"" << key << "\":").text(text);
    }
    if (finding.dump_line != 0) out << ",\"dump_line\":" << finding.dump_line;
    out << '}';
  }
  return std::string(out.view()) + "]}\n";
}

}  // namespace optree
