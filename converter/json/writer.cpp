// Writes a module as docs/format.md describes it. The same module always gives the same bytes.
#include "json/writer.h"

#include <utility>
#include <vector>

#include "io/output_file.h"
#include "io/output_guard.h"
#include "json/json_text.h"
#include "optree/io.h"

namespace optree {
namespace {

std::vector<std::uint32_t> chosen(const std::vector<bool>& is_chosen) {
  std::vector<std::uint32_t> indexes;
  for (std::uint32_t index = 0; index < is_chosen.size(); ++index) {
    if (is_chosen[index]) indexes.push_back(index);
  }
  return indexes;
}

/// The index in the file of each entry of a table.
std::vector<std::uint32_t> renumber(const std::vector<bool>& is_chosen) {
  std::vector<std::uint32_t> numbers(is_chosen.size());
  for (std::uint32_t next = 0; const std::uint32_t index : chosen(is_chosen)) numbers[index] = next++;
  return numbers;
}

class Writer {
 public:
  Writer(const Module& module, const Selection& selection, const Sink& sink)
      : module_(module),
        selection_(selection),
        sink_(sink),
        types_(renumber(selection.types)),
        files_(renumber(selection.files)),
        macros_(renumber(selection.macros)),
        row_numbers_(module.id_limit()) {}

  void write() {
    out_ << R"({"format":"optree","version":)" << std::int64_t{module_.version()} << ",\n\"unit\":";
    record(module_.unit());
    section("definitions", "[]", selection_.definitions, [&](Op op) { definition(op); });
    section("globals", "{}", selection_.globals, [&](Value global) {
      out_.text(global.key()) << ":{";
      inner_register(global);
    });
    section("types", "[]", chosen(selection_.types), [&](std::uint32_t index) {
      out_ << R"({"kind":")" << name_of(module_.type({index}).kind()) << '"';
      members(module_.type({index}).attributes(), ',');
    });
    section("files", "[]", chosen(selection_.files), [&](std::uint32_t index) {
      const File& file = module_.file({index});
      (out_ << "{\"path\":").text(file.path) << (file.system ? ",\"system\":true}" : "}");
    });
    section("macros", "[]", chosen(selection_.macros),
            [&](std::uint32_t index) { macro(module_.macro({index})); });
    out_ << "}\n";
    sink_(out_.view());
  }

 private:
  template <typename Range, typename Entry>
  void section(std::string_view name, std::string_view brackets, const Range& range, Entry entry) {
    out_ << ",\n\"" << name << "\":" << brackets[0];
    bool first = true;
    for (const auto& element : range) {
      out_ << (first ? "\n" : ",\n");
      first = false;
      entry(element);
      flush_if_full();
    }
    out_ << (first ? "" : "\n") << brackets[1];
  }

  void flush_if_full() {
    constexpr std::size_t piece_size = 1 << 16;
    if (out_.view().size() < piece_size) return;
    sink_(out_.view());
    out_.clear();
  }

  void definition(Op root) {
    first_row_ = next_row_;
    for (const Op op : root.subtree()) {
      out_ << (op == root ? '[' : ',');
      begin_row(op.id().index, op == root ? Op() : op.parent());
      operation(op);
      for (const Value value : op.registers()) {
        out_ << ',';
        begin_row(value.id().index, op);
        inner_register(value);
      }
      flush_if_full();
    }
    out_ << ']';
  }

  void begin_row(std::uint32_t node, Op parent) {
    row_numbers_[node] = next_row_++;
    if (!parent) {
      out_ << "{\"id\":0,";
      return;
    }
    out_ << "\n{\"id\":" << row_of(node) << ",\"parent\":" << row_of(parent.id().index) << ',';
  }

  std::uint32_t row_of(std::uint32_t node) const { return row_numbers_[node] - first_row_; }

  void operation(Op op) {
    out_ << R"("op":")" << name_of(op.kind()) << '"';
    if (const Value result = op.result()) {
      out_ << ",\"type\":" << types_[result.type().id().index];
      if (result.is_place()) out_ << ",\"place\":true";
    }
    if (!op.operands().empty()) {
      out_ << ",\"operands\":";
      char separator = '[';
      for (const Value value : op.operands()) {
        out_ << std::exchange(separator, ',');
        operand(op, value);
      }
      out_ << ']';
    }
    end_row(op.location(), op.is_near(), op.attributes());
  }

  void operand(Op user, Value value) {
    if (value && value.is_global()) {
      out_.text(value.key());
    } else if (value && row_numbers_[value.id().index] >= first_row_) {
      out_ << row_of(value.id().index);
    } else {
      throw Error(module_.describe(user.nearest_location()) + ": cannot save " +
                  std::string(name_of(user.kind())) + ": an operand is not defined before it");
    }
  }

  void inner_register(Value value) {
    out_ << R"("register":")" << name_of(value.register_kind()) << '"';
    if (!value.name().empty()) (out_ << ",\"name\":").text(value.name());
    if (value.type()) out_ << ",\"type\":" << types_[value.type().id().index];
    end_row(value.location(), false, value.attributes());
  }

  void end_row(const Location& location, bool is_near, Attributes attributes) {
    if (location) {
      out_ << ",\"loc\":";
      point(location);
      if (is_near) out_ << ",\"near\":true";
      if (location.has_range()) {
        out_ << ",\"range\":[" << location.start.line << ',' << location.start.column << ','
             << location.finish.line << ',' << location.finish.column << ']';
      }
      if (location.macro) out_ << ",\"macro\":" << macros_[location.macro.index];
    }
    if (attributes) {
      out_ << ",\"attrs\":";
      record(attributes);
    }
    out_ << '}';
  }

  void point(const Location& location) {
    out_ << '[' << files_[location.file.index] << ',' << location.caret.line << ',' << location.caret.column
         << ']';
  }

  void macro(const Macro& entry) {
    (out_ << "{\"name\":").text(module_.text(entry.name));
    if (entry.definition) {
      out_ << ",\"loc\":";
      point(module_.location(entry.definition));
    }
    if (entry.parent) out_ << ",\"parent\":" << macros_[entry.parent.index];
    out_ << '}';
  }

  void record(Attributes attributes) { members(attributes, '{'); }

  /// Writes `separator`, the attributes and a closing brace.
  void members(Attributes attributes, char separator) {
    for (const Attribute attribute : attributes.all()) {
      const KeyInfo& key = info(attribute.key());
      if (key.shape == Shape::global && !attribute.global()) continue;
      out_ << std::exchange(separator, ',');
      // On a line of its own, it is easy to leave out of a comparison.
      if (attribute.key() == Key::provenance) out_ << '\n';
      out_ << '"' << key.name << "\":";
      if (!key.is_list) {
        item(key.shape, attribute);
        continue;
      }
      out_ << '[';
      for (std::size_t index = 0; const Attribute element : attribute.items()) {
        if (index++ > 0) out_ << ',';
        item(key.shape, element);
      }
      out_ << ']';
    }
    out_ << (separator == '{' ? "{}" : "}");
  }

  void item(Shape shape, Attribute attribute) {
    switch (shape) {
      case Shape::flag: out_ << (attribute.flag() ? "true" : "false"); break;
      case Shape::number: out_ << attribute.number(); break;
      case Shape::type: out_ << types_[attribute.bits()]; break;
      case Shape::text:
      case Shape::integer: out_.text(attribute.text()); break;
      case Shape::global: out_.text(attribute.global().key()); break;
      case Shape::location: point(attribute.location()); break;
      case Shape::record: record(attribute.record()); break;
    }
  }

  const Module& module_;
  const Selection& selection_;
  const Sink& sink_;
  std::vector<std::uint32_t> types_, files_, macros_;
  JsonText out_;
  // Rows are numbered through the whole file from 1, so a number below `first_row_` is not of this
  // definition.
  std::vector<std::uint32_t> row_numbers_;
  std::uint32_t first_row_ = 1;
  std::uint32_t next_row_ = 1;
};

}  // namespace

void write_json(const Module& module, const Selection& selection, const Sink& sink) {
  Writer(module, selection, sink).write();
}

void save(const Module& module, const std::string& path) {
  require_room_for(Product::exported_tree, path);
  OutputFile file(path);
  write_json(module, select_all(module), [&](std::string_view piece) { file.write(piece); });
  file.commit();
}

std::string serialize(const Module& module) {
  std::string json;
  write_json(module, select_all(module), [&](std::string_view piece) { json += piece; });
  return json;
}

}  // namespace optree
