#include "draw/picture.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "io/input_file.h"
#include "json/report.h"
#include "model/text.h"
#include "optree/error.h"
#include "system/process.h"

namespace optree {
namespace {

constexpr std::array<std::string_view, 3> fill_colours = {"white", "#fff3c4", "#dff0df"};

/// Graphviz also reads entities such as `&lt;` in a label, and in a record it drops repeated spaces.
std::string escaped(std::string_view raw, bool in_record) {
  constexpr std::size_t longest = 72;
  const std::string safe = printable(raw);
  std::string out;
  std::string_view rest = safe;
  for (std::size_t count = 0; !rest.empty() && count < longest; ++count) {
    const std::string_view letter = rest.substr(0, utf8_length(rest));
    rest.remove_prefix(letter.size());
    const std::string_view special = in_record ? "\"\\{}|<>" : "\"\\";
    if (special.find(letter) != std::string_view::npos || (in_record && letter == " " && out.ends_with(' ')))
      out += '\\';
    out += letter == "&" ? "&amp;" : letter;
  }
  return rest.empty() ? out : out + "…";
}

std::string box_statement(const Picture& picture, std::size_t index) {
  const Box& box = picture.boxes[index];
  std::string label = escaped(box.id, true) + (box.lines.empty() ? "" : "|");
  for (const std::string& line : box.lines) label += escaped(line, true) + "\\l";
  // Braces turn a record across the direction in which the graph flows.
  if (picture.direction != "LR") label = '{' + label + '}';
  return fmt::format("  n{} [label=\"{}\", fillcolor=\"{}\"];\n", index, label,
                     fill_colours[static_cast<std::size_t>(box.sort)]);
}

std::string arrow_statement(const Arrow& arrow) {
  if (arrow.sort == Arrow::Sort::order)
    return fmt::format("  n{} -> n{} [style=invis];\n", arrow.from, arrow.to);
  std::string style =
      arrow.sort == Arrow::Sort::type ? "color=\"#7aa67a\", style=dashed" : "color=\"#444444\"";
  if (!arrow.label.empty()) style += ", label=\" " + escaped(arrow.label, false) + '"';
  return fmt::format("  n{} -> n{} [{}];\n", arrow.from, arrow.to, style);
}

using TemporaryFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

TemporaryFile temporary_with(std::string_view content) {
  TemporaryFile file(std::tmpfile(), std::fclose);
  if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fseek(file.get(), 0, SEEK_SET) != 0)
    throw Error(std::string("cannot write a temporary file: ") + std::strerror(errno));
  return file;
}

}  // namespace

std::string as_dot(const Picture& picture) {
  std::string out = fmt::format(
      "digraph optree {{\n"
      "  graph [rankdir={}, ranksep=0.25, nodesep=0.2, newrank=true, fontname=Helvetica, fontsize=11, "
      "labeljust=l];\n"
      "  node [shape=record, style=filled, fontname=Helvetica, fontsize=10, height=0.1, "
      "margin=\"0.08,0.03\"];\n"
      "  edge [arrowsize=0.6, fontname=Helvetica, fontsize=9];\n",
      picture.direction);
  std::vector<std::string> contents(picture.groups.size());
  for (std::size_t index = 0; index < picture.boxes.size(); ++index)
    contents[picture.boxes[index].group] += box_statement(picture, index);
  out += contents[0];
  std::vector<std::size_t> open = {0};
  for (std::size_t index = 1; index < picture.groups.size(); ++index) {
    for (; open.back() != picture.groups[index].parent; open.pop_back()) out += "  }\n";
    out += fmt::format(
        "  subgraph cluster_{} {{ label=\"{}\"; style=\"rounded,filled\"; color=\"#8fa3bf\"; "
        "fillcolor=\"{}\";\n",
        index, escaped(picture.groups[index].label, false), open.size() % 2 == 0 ? "#e6edf7" : "#f6f9fd");
    out += contents[index];
    open.push_back(index);
  }
  for (; open.size() > 1; open.pop_back()) out += "  }\n";
  for (const Arrow& arrow : picture.arrows) out += arrow_statement(arrow);
  return out + "}\n";
}

std::string as_json(const Picture& picture) {
  std::vector<Arrow> shown = picture.arrows;
  std::erase_if(shown, [](const Arrow& arrow) { return arrow.sort == Arrow::Sort::order; });
  const auto number = [](std::size_t index) { return static_cast<std::int64_t>(index); };
  JsonReport report;
  report.object({}, [&] {
    report.objects("boxes", picture.boxes, [&](const Box& box) {
      report.text("id", box.id).texts("lines", box.lines).number("group", number(box.group));
    });
    report.objects("arrows", shown, [&](const Arrow& arrow) {
      report.number("from", number(arrow.from))
          .number("to", number(arrow.to))
          .text_if_any("label", arrow.label);
    });
    report.objects("groups", picture.groups, [&](const Group& group) {
      report.number("parent", number(group.parent)).text_if_any("label", group.label);
    });
  });
  return report.finish();
}

// A program and not a library, so that no other command pays for loading Graphviz.
std::string render(const Picture& picture, const std::string& format) {
  const TemporaryFile input = temporary_with(as_dot(picture));
  const TemporaryFile result = temporary_with("");
  const Process dot{.program = "dot",
                    .arguments = {"dot", "-T" + format},
                    .input = fileno(input.get()),
                    .output = fileno(result.get())};
  std::string failure;
  try {
    failure = dot.run();
  } catch (const Error& error) {
    throw Error(fmt::format("{}; install Graphviz, or write a .dot file", error.what()));
  }
  if (!failure.empty()) throw Error("Graphviz's dot failed on the graph; a .dot file can still be written");
  return read_file("/dev/fd/" + std::to_string(fileno(result.get())));
}

}  // namespace optree
