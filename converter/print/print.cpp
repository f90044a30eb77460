#include "optree/print.h"

#include <algorithm>
#include <unordered_set>

#include "model/text.h"
#include "optree/error.h"
#include "print/text_of.h"

namespace optree {
namespace {

constexpr std::size_t deepest_indent = 40;

bool is_called(Value function, std::string_view name) {
  return function.name() == name || function.key() == name || function.qualified_name() == name ||
         function.attributes().text(Key::signature) == name;
}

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
    text_.append(out_, module_.unit(), {Key::target});
    end_line({});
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

  void print_functions() {
    bool found = false;
    for (const Op definition : module_.definitions()) {
      const bool matches = std::any_of(definition.subtree().begin(), definition.subtree().end(), [&](Op op) {
        return op.is(Kind::function_decl) && is_called(op.operand(0), options_.function);
      });
      if (matches) print_definition(definition);
      found |= matches;
    }
    if (!found)
      throw Error("no function " + in_quotes(options_.function) + " is defined in " + module_.describe({}));
    sink_(out_);
  }

 private:
  bool is_shown(const Location& location) const {
    return options_.all || !module_.in_system_header(location);
  }

  void end_line(const Location& location, bool is_near = false) {
    if (location) {
      out_ += is_near ? "  ; near " : "  ; ";
      // Within a definition, the file is named only where it changes.
      out_ += location.file == file_
                  ? std::to_string(location.caret.line) + ':' + std::to_string(location.caret.column)
                  : module_.describe(location);
      std::size_t links = 0;
      for (MacroId id = location.macro; id && links < deepest_indent; id = module_.macro(id).parent) {
        (out_ += links++ == 0 ? " in " : " < ") += printable(module_.text(module_.macro(id).name));
      }
    }
    out_ += '\n';
    constexpr std::size_t piece_size = 1 << 16;
    if (out_.size() < piece_size) return;
    sink_(out_);
    out_.clear();
  }

  void print_type(Type type) {
    const Attributes attributes = type.attributes();
    const Attribute qualified = attributes[Key::qualified_name];
    out_ += type.wrapped()
                ? "typedef " + text_.declaration(type.wrapped(), qualified ? qualified.text() : type.name())
                : "type " + text_.type(type);
    text_.append(out_, attributes,
                 {Key::name, Key::qualified_name, Key::namespace_, Key::class_, Key::template_arguments,
                  Key::type, Key::fields, Key::enumerators, Key::loc});
    end_line(type.location());
    for (const Attribute field : attributes.items(Key::fields)) {
      out_ += "  " + text_.declaration(field.record().type(Key::type), field.record().text(Key::name));
      text_.append(out_, field.record(), {Key::name, Key::type, Key::loc});
      end_line({});
    }
    for (const Attribute item : attributes.items(Key::enumerators)) {
      out_ +=
          "  " + printable(item.record().text(Key::name)) + " = " + printable(item.record().text(Key::value));
      end_line({});
    }
  }

  void print_declaration(Value value) {
    out_ += value.is_global() || !value.type() ? text_.declaration(value)
                                               : text_.declaration(value.type(), local_name(value));
    text_.append(out_, value.attributes(),
                 {Key::qualified_name, Key::signature, Key::parameter_names, Key::namespace_, Key::class_,
                  Key::template_arguments, Key::symbol});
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
    std::size_t depth = 0;
    walk(
        definition, [&](Op op) { return print_operation(op, depth++), true; }, [&](Op) { --depth; });
    file_ = {};
  }

  void print_operation(Op op, std::size_t depth) {
    rows_[op.id().index] = next_row_++;
    out_.append(2 * std::min(depth, deepest_indent), ' ');
    if (op.result()) ((out_ += '%') += std::to_string(rows_[op.id().index])) += " = ";
    out_ += name_of(op.kind());
    if (op.is(Kind::function_decl) || op.is(Kind::var_decl)) {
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
        out_ += TextOf::global(operand);
      } else {
        out_ += operand.is_register() ? printable(local_name(operand))
                                      : '%' + std::to_string(rows_[operand.id().index]);
      }
    }
    const Attributes attributes = op.attributes();
    if (const Attribute value = attributes[Key::value])
      (out_ += ' ') += op.is(Kind::string_cst) ? in_quotes(value.text()) : printable(value.text());
    if (op.is(Kind::component_ref))
      out_ += " ." + (attributes.has(Key::field) ? printable(attributes.text(Key::field))
                                                 : std::to_string(attributes[Key::member].number()));
    text_.append(out_, attributes, {Key::value, Key::field, Key::member});
    if (op.result()) (out_ += op.result().is_place() ? " : place " : " : ") += text_.type(op.type());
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
};

}  // namespace

void print(const Module& module, const PrintOptions& options,
           const std::function<void(std::string_view)>& sink) {
  Printer printer(module, options, sink);
  options.function.empty() ? printer.print_unit() : printer.print_functions();
}

std::string print(const Module& module, const PrintOptions& options) {
  std::string text;
  print(module, options, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace optree
