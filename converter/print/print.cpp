#include "optree/print.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "exports/source_lines.h"
#include "model/text.h"
#include "names/functions.h"
#include "optree/error.h"
#include "print/text_of.h"

namespace optree {
namespace {

constexpr std::size_t deepest_indent = 40;

// Parameters of the terminal's "select graphic rendition".
constexpr std::string_view keyword_colour = "1;34";
constexpr std::string_view definition_colour = "1;35";
constexpr std::string_view global_colour = "33";
constexpr std::string_view type_colour = "32";
constexpr std::string_view comment_colour = "2";
constexpr std::string_view source_colour = "36";

class Printer {
 public:
  Printer(const Module& module, const PrintOptions& options,
          const std::function<void(std::string_view)>& sink)
      : module_(module),
        options_(options),
        sink_(sink),
        text_(module),
        rows_(module.id_limit()),
        is_ambiguous_(module.id_limit()) {}

  void print_unit() {
    out_ += "unit";
    text_.append(out_, module_.unit(), {Key::namespaces, Key::provenance, Key::target});
    end_line({});
    print_namespaces();
    for (const Type type : module_.types()) {
      if (type.location() && is_shown(type.location())) print_type(type);
    }
    for (const Value global : module_.globals()) {
      if (!is_shown(global.location()) || (!global.location() && !options_.all) || global.definition())
        continue;
      out_ += "declare ";
      print_declaration(global);
    }
    for (const Op definition : module_.definitions()) {
      if (is_shown(definition.location())) print_definition(definition);
    }
    sink_(out_);
  }

  /// Without a single line, the option would seem to do nothing.
  void require_sources() const {
    if (!sources_.first_missing().empty() && !sources_.has_any() && sources_.first_changed().empty())
      throw Error("cannot read the source " + printable(sources_.first_missing()) +
                  "; name its folder with --source-root");
  }
  const std::string& changed_source() const { return sources_.first_changed(); }

  void print_functions() {
    Op printed;
    for (Op definition : functions_called(module_, options_.function)) {
      while (definition.parent() != module_.root()) definition = definition.parent();
      if (definition != printed) print_definition(definition);
      printed = definition;
    }
    sink_(out_);
  }

 private:
  bool is_shown(const Location& location) const {
    return options_.all || !module_.in_system_header(location);
  }

  void start_colour(std::string_view colour) {
    if (options_.colour) out_.append("\x1b[").append(colour) += 'm';
  }
  void end_colour() { start_colour("0"); }
  void add(std::string_view colour, std::string_view text) {
    start_colour(colour);
    out_ += text;
    end_colour();
  }

  /// Shows a line of the source when the code first gets to it.
  void print_source(Op op, std::size_t depth) {
    const bool is_scope =
        op.is(Kind::bind_expr) || op.is(Kind::cleanup_stmt) || op.is(Kind::must_not_throw_expr);
    if (is_scope || info(op.kind()).body == Body::role) return;
    // An operand without a location belongs to the line of what uses it.
    constexpr int farthest = 16;
    for (int step = 0; step < farthest && !op.location_id() && op.result() && !op.result().uses().empty();
         ++step)
      op = op.result().uses().front().user();
    const Location location = op.location();
    if (!location || !shown_lines_.emplace(location.file.index, location.caret.line).second) return;
    const std::optional<std::string_view> line = sources_.line(location.file, location.caret.line);
    if (!line) return;
    out_.append(2 * std::min(depth, deepest_indent), ' ');
    add(source_colour, "// " + std::to_string(location.caret.line) + ": " + for_display(*line));
    out_ += '\n';
  }

  static std::string for_display(std::string_view line) {
    std::string text(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
    std::replace(text.begin(), text.end(), '\t', ' ');
    return printable(text);
  }

  void end_line(const Location& location, bool is_near = false) {
    if (location) {
      start_colour(comment_colour);
      out_ += is_near ? "  ; near " : "  ; ";
      // Within a definition, the file is named only where it changes.
      out_ += location.file == file_
                  ? std::to_string(location.caret.line) + ':' + std::to_string(location.caret.column)
                  : module_.describe(location);
      std::size_t links = 0;
      for (MacroId id = location.macro; id && links < deepest_indent; id = module_.macro(id).parent) {
        (out_ += links++ == 0 ? " in " : " < ") += printable(module_.text(module_.macro(id).name));
      }
      end_colour();
    }
    out_ += '\n';
    constexpr std::size_t piece_size = 1 << 16;
    if (out_.size() < piece_size) return;
    sink_(out_);
    out_.clear();
  }

  void print_namespaces() {
    for (const Attribute item : module_.unit().items(Key::namespaces)) {
      const Attributes space = item.record();
      if (space.flag(Key::system) && !options_.all) continue;
      const std::string_view name = space.text(Key::name);
      out_ += "namespace " + (name.empty() ? "::" : printable(name));
      text_.append(out_, space, {Key::name, Key::usings});
      end_line({});
      for (const Attribute entry : space.items(Key::usings)) {
        text_.append(out_ += "  using", entry.record());
        end_line({});
      }
    }
  }

  void print_type(Type type) {
    add(type_colour, text_.heading(type));
    end_line(type.location());
    for (const Key list : {Key::fields, Key::enumerators}) {
      for (const Attribute item : type.attributes().items(list)) {
        out_ += "  " + text_.member(item.record());
        end_line({});
      }
    }
  }

  void print_declaration(Value value) {
    if (value.is_global() || !value.type()) {
      add(global_colour, text_.declaration(value));
    } else {
      out_ += text_.declaration(value.type(), local_name(value));
    }
    text_.append_declared(out_, value);
    end_line(value.location());
  }

  /// A register goes by its name, with its row where the name alone does not identify it.
  std::string local_name(Value value) const {
    const std::string row = std::to_string(rows_[value.id().index]);
    if (value.name().empty()) return '%' + row;
    return is_ambiguous_[value.id().index] ? std::string(value.name()) + '%' + row
                                           : std::string(value.name());
  }

  void print_definition(Op definition) {
    out_ += '\n';
    file_ = {};
    next_row_ = 0;
    names_ = {};
    shown_lines_.clear();
    std::size_t depth = 0;
    walk(
        definition, [&](Op op) { return print_operation(op, depth++), true; }, [&](Op) { --depth; });
    file_ = {};
  }

  void print_operation(Op op, std::size_t depth) {
    rows_[op.id().index] = next_row_++;
    if (options_.source) print_source(op, depth);
    out_.append(2 * std::min(depth, deepest_indent), ' ');
    if (op.result()) ((out_ += '%') += std::to_string(rows_[op.id().index])) += " = ";
    const bool is_definition = op.is(Kind::function_decl) || op.is(Kind::var_decl);
    add(is_definition ? definition_colour : keyword_colour, name_of(op.kind()));
    if (is_definition) {
      out_ += ' ';
      print_declaration(op.operand(0));
      if (depth == 0) file_ = op.location().file;
    } else {
      print_details(op);
    }
    for (const Value value : op.registers()) {
      rows_[value.id().index] = next_row_++;
      is_ambiguous_[value.id().index] = !names_.insert(value.name()).second;
      out_.append(2 * std::min(depth + 1, deepest_indent), ' ')
          .append("register ")
          .append(name_of(value.register_kind())) += ' ';
      value.type() ? print_declaration(value)
                   : (out_ += printable(local_name(value)), end_line(value.location()));
    }
  }

  void print_details(Op op) {
    for (std::size_t index = 0; const Value operand : op.operands()) {
      out_ += index++ == 0 ? " " : ", ";
      if (operand.is_global()) {
        add(global_colour, TextOf::global(operand));
      } else {
        out_ += operand.is_register() ? printable(local_name(operand))
                                      : '%' + std::to_string(rows_[operand.id().index]);
      }
    }
    text_.append_details(out_, op);
    if (op.result()) {
      out_ += op.result().is_place() ? " : place " : " : ";
      add(type_colour, text_.type(op.type()));
    }
    const bool is_call = info(op.kind()).effect == Effect::calls;
    end_line(op.is_near() && !is_call ? Location() : op.location(), op.is_near());
  }

  const Module& module_;
  const PrintOptions& options_;
  const std::function<void(std::string_view)>& sink_;
  TextOf text_;
  std::string out_;
  FileId file_;
  std::vector<std::uint32_t> rows_;
  std::uint32_t next_row_ = 0;
  std::vector<bool> is_ambiguous_;
  std::unordered_set<std::string_view> names_;
  SourceLines sources_{module_, options_.source_root};
  std::set<std::pair<std::uint32_t, std::uint32_t>> shown_lines_;
};

}  // namespace

std::string print(const Module& module, const PrintOptions& options,
                  const std::function<void(std::string_view)>& sink) {
  Printer printer(module, options, sink);
  options.function.empty() ? printer.print_unit() : printer.print_functions();
  printer.require_sources();
  return printer.changed_source();
}

std::string print(const Module& module, const PrintOptions& options) {
  std::string text;
  print(module, options, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace optree
