#include "diff/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "json/report.h"
#include "model/text.h"

namespace optree {
namespace {

constexpr std::array<std::string_view, 3> change_names = {"added", "removed", "changed"};

std::string_view name_of(Difference::Change change) { return change_names[static_cast<std::size_t>(change)]; }

}  // namespace

std::string as_text(std::span<const Difference> differences) {
  if (differences.empty()) return "same\n";
  std::string out;
  std::array<std::size_t, 3> counts{};
  for (const Difference& difference : differences) {
    ++counts[static_cast<std::size_t>(difference.change)];
    out += fmt::format("{}: {} {} {}\n", difference.place.text(), name_of(difference.change), difference.kind,
                       printable(difference.name));
    for (const Detail& detail : difference.details)
      out += fmt::format("  {} {}: {}\n", detail.is_new ? '+' : '-', detail.place.text(), detail.text);
    if (difference.further_details > 0) out += fmt::format("  and {} more\n", difference.further_details);
  }
  return out + fmt::format("{} added, {} removed, {} changed\n", counts[0], counts[1], counts[2]);
}

std::string as_json(std::span<const Difference> differences) {
  JsonReport report;
  report.objects({}, differences, [&](const Difference& difference) {
    report.place(difference.place).text("change", name_of(difference.change));
    report.text("kind", difference.kind).text("name", difference.name);
    if (difference.change != Difference::Change::changed) return;
    report.object("old", [&] { report.place(difference.old_place); });
    report.objects("details", difference.details, [&](const Detail& detail) {
      report.place(detail.place).text("side", detail.is_new ? "new" : "old").text("text", detail.text);
    });
    report.number("further_details", static_cast<std::int64_t>(difference.further_details));
  });
  return report.finish();
}

}  // namespace optree
