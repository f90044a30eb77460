// Layouts in the columns of pahole: offsets and sizes in bytes, and a bit-field's place in its storage unit.
#include <fmt/core.h>

#include <algorithm>

#include "json/report.h"
#include "model/text.h"
#include "query/reports.h"

namespace optree {
namespace {

constexpr std::int64_t cache_line_bits = 512;

std::string amount(std::int64_t bits) {
  const auto counted = [](std::int64_t count, const char* unit) {
    return fmt::format("{} {}{}", count, unit, count == 1 ? "" : "s");
  };
  if (bits % 8 == 0) return counted(bits / 8, "byte");
  return bits < 8 ? counted(bits, "bit") : counted(bits / 8, "byte") + " and " + counted(bits % 8, "bit");
}

std::string bytes(std::optional<std::int64_t> bits) { return bits ? std::to_string(*bits / 8) : "?"; }

std::string position(const Member& member) {
  if (!member.width || !member.offset)
    return fmt::format("/* {:>5}    {:>5} */", bytes(member.offset),
                       member.size || !member.declaration.ends_with("[]") ? bytes(member.size) : "0");
  const std::int64_t unit = std::max<std::int64_t>(member.size.value_or(8), 8);
  return fmt::format("/* {:>5}:{:>2} {:>5} */", *member.offset / unit * unit / 8, *member.offset % unit,
                     unit / 8);
}

class LayoutText {
 public:
  explicit LayoutText(std::string& out) : out_(out) {}

  void write(const Layout& layout, bool names_unit) {
    const std::string title =
        layout.is_unnamed ? layout.keyword
                          : layout.keyword + (layout.keyword.empty() ? "" : " ") + printable(layout.name);
    const std::string typedef_name =
        layout.is_unnamed && !layout.name.empty() ? ' ' + printable(layout.name) : "";
    out_ += layout.place.text() + ": " + title + typedef_name +
            (names_unit ? ", as in " + printable(layout.unit) : "") + '\n';
    for (const std::string& link : layout.typedefs) out_ += printable(link) + ";\n";
    if (layout.is_incomplete) {
      out_ += title + "; /* incomplete: no unit defines it */\n";
    } else if (layout.keyword.empty()) {
      out_ += fmt::format("/* size: {}, align: {} */\n", bytes(layout.size), layout.align / 8);
    } else {
      out_ += title + " {\n";
      for (const Enumerator& enumerator : layout.enumerators)
        out_ += "    " + printable(enumerator.name) + " = " + printable(enumerator.value) + ",\n";
      members(layout.members, 1);
      summary(layout);
      out_ += layout.is_packed ? "} __attribute__((packed));\n" : "};\n";
    }
  }

 private:
  void members(const std::vector<Member>& list, std::size_t depth) {
    const std::string indent(4 * depth, ' ');
    for (const Member& member : list) {
      if (depth == 1 && member.offset && *member.offset / cache_line_bits > cache_line_) {
        cache_line_ = *member.offset / cache_line_bits;
        out_ += fmt::format("    /* --- cacheline {} boundary ({} bytes) --- */\n", cache_line_,
                            cache_line_ * cache_line_bits / 8);
      }
      std::string text = member.declaration + (member.width ? ':' + std::to_string(*member.width) : "") + ';';
      if (member.is_base) text = (member.is_virtual ? "/* virtual base */ " : "/* base */ ") + text;
      if (!member.members.empty()) {
        out_ += indent + member.type + " {\n";
        members(member.members, depth + 1);
        text = member.name.empty() ? "};" : "} " + member.name + ';';
      }
      out_ += fmt::format("{:<56} {}\n", indent + printable(text), position(member));
      if (member.hole > 0) out_ += indent + "/* hole of " + amount(member.hole) + " */\n";
    }
  }

  void summary(const Layout& layout) {
    out_ += fmt::format("\n    /* size: {}, align: {}", bytes(layout.size), layout.align / 8);
    if (layout.keyword != "enum" && layout.size) {
      out_ += fmt::format(", cachelines: {}, members: {}",
                          (*layout.size + cache_line_bits - 1) / cache_line_bits, layout.members.size());
    }
    out_ += " */\n";
    std::int64_t holes = 0;
    std::int64_t unused = 0;
    for (const Member& member : layout.members) {
      holes += member.hole > 0 ? 1 : 0;
      unused += member.hole;
    }
    if (holes > 0) out_ += fmt::format("    /* holes: {}, sum holes: {} */\n", holes, amount(unused));
    if (layout.padding > 0) out_ += "    /* padding: " + amount(layout.padding) + " */\n";
  }

  std::string& out_;
  std::int64_t cache_line_ = 0;
};

void add_members(JsonReport& report, const std::vector<Member>& members) {
  report.objects("members", members, [&](const Member& member) {
    report.text("name", member.name).text("type", member.type).number("offset", member.offset);
    report.number("size", member.size).number("width", member.width);
    report.flag("base", member.is_base).flag("virtual", member.is_virtual);
    if (member.hole > 0) report.number("hole", member.hole);
    if (!member.members.empty()) add_members(report, member.members);
  });
}

}  // namespace

void add_contents(JsonReport& report, const Layout& layout) {
  report.flag("incomplete", layout.is_incomplete).flag("packed", layout.is_packed);
  if (layout.is_incomplete) return;
  report.number("size", layout.size).number("align", layout.align);
  if (layout.keyword == "enum") {
    report.objects("enumerators", layout.enumerators, [&](const Enumerator& enumerator) {
      report.text("name", enumerator.name).text("value", enumerator.value);
    });
  } else if (!layout.keyword.empty()) {
    add_members(report.number("padding", layout.padding), layout.members);
  }
}

std::string as_text(std::span<const Layout> layouts) {
  const auto are_rivals = [&](std::size_t a, std::size_t b) {
    return a < layouts.size() && b < layouts.size() && layouts[a].name == layouts[b].name &&
           layouts[a].place == layouts[b].place;
  };
  std::string out;
  for (std::size_t index = 0; index < layouts.size(); ++index) {
    if (index > 0) out += '\n';
    LayoutText(out).write(layouts[index], are_rivals(index - 1, index) || are_rivals(index, index + 1));
  }
  return out;
}

std::string as_json(std::span<const Layout> layouts) {
  JsonReport report;
  report.objects({}, layouts, [&](const Layout& layout) {
    report.place(layout.place).text("kind", layout.keyword.empty() ? "other" : layout.keyword);
    report.text("name", layout.name)
        .text("id", layout.id.text())
        .text("unit", layout.unit)
        .texts("typedefs", layout.typedefs);
    add_contents(report, layout);
  });
  return report.finish();
}

}  // namespace optree
