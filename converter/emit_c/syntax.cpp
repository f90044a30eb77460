#include "emit_c/syntax.h"

#include <algorithm>
#include <array>

#include "emit_c/literals.h"

namespace optree::emit {
namespace {

Precedence precedence_of(std::string_view symbol) {
  using enum Precedence;
  static constexpr std::array<std::pair<std::string_view, Precedence>, 18> table = {{{"+", sum},
                                                                                     {"-", sum},
                                                                                     {"*", product},
                                                                                     {"/", product},
                                                                                     {"%", product},
                                                                                     {"<<", shift},
                                                                                     {">>", shift},
                                                                                     {"<", relation},
                                                                                     {"<=", relation},
                                                                                     {">", relation},
                                                                                     {">=", relation},
                                                                                     {"==", equality},
                                                                                     {"!=", equality},
                                                                                     {"&", bit_and},
                                                                                     {"^", bit_xor},
                                                                                     {"|", bit_or},
                                                                                     {"&&", logical_and},
                                                                                     {"||", logical_or}}};
  return std::find_if(table.begin(), table.end(), [&](const auto& row) { return row.first == symbol; })
      ->second;
}

/// What an operand of another operator must reach to go without parentheses. Few readers know more of C's
/// table than this.
Precedence plain_operand(Precedence outer) {
  using enum Precedence;
  if (outer == logical_or || outer == logical_and) return equality;
  if (outer == equality || outer == relation) return shift;
  return outer == sum ? product : unary;
}

}  // namespace

void refuse(const std::string& reason) { throw Inexpressible(reason); }

std::string Code::at(Precedence least) const { return precedence < least ? '(' + text + ')' : text; }

Code prefix(std::string_view symbol, const Code& operand) {
  const bool would_merge = (symbol == "-" || symbol == "&") && operand.text.starts_with(symbol);
  return {std::string(symbol) + operand.at(would_merge ? Precedence::postfix : Precedence::unary),
          Precedence::unary};
}

Code suffix(const Code& operand, std::string_view symbol) {
  return {operand.at(Precedence::postfix).append(symbol), Precedence::postfix};
}

Code binary(const Code& left, std::string_view symbol, const Code& right) {
  const Precedence own = precedence_of(symbol);
  const bool chains = left.precedence == own && own != Precedence::equality && own != Precedence::relation;
  std::string text = left.at(chains ? own : plain_operand(own));
  const std::size_t left_length = text.size();
  text.append(" ").append(symbol).append(" ").append(right.at(plain_operand(own)));
  return {std::move(text), own, left_length};
}

Code ternary(const Code& condition, const Code& chosen, const Code& otherwise) {
  return {condition.at(Precedence::logical_or) + " ? " + chosen.at(Precedence::logical_or) + " : " +
              otherwise.at(Precedence::conditional),
          Precedence::conditional};
}

Code cast_to(std::string_view type, const Code& operand) {
  return prefix('(' + std::string(type) + ')', operand);
}

Code invoke(std::string_view function, std::string_view arguments) {
  return {std::string(function).append("(").append(arguments).append(")"), Precedence::postfix};
}

Code subscript(const Code& array, const Code& index) { return suffix(array, '[' + index.text + ']'); }

void append_item(std::string& list, std::string_view item) {
  list.append(list.empty() || item.empty() ? "" : ", ").append(item);
}

void append(Block& block, Block more) { block.splice(block.end(), more); }

void Page::write(const Block& block) {
  std::size_t depth = 0;
  for (auto line = block.begin(); line != block.end(); ++line) {
    const Shape shape = line->shape;
    if (shape == Shape::close || shape == Shape::reopen) --depth;
    if (sources_ != nullptr && line->origin && shape != Shape::close) point_to(line->origin);
    put(line->text, shape == Shape::directive ? 0 : depth - (shape == Shape::label && depth > 0 ? 1 : 0));
    const Shape next = std::next(line) == block.end() ? Shape::close : std::next(line)->shape;
    const bool labels_nothing = shape == Shape::label && next != Shape::expression &&
                                next != Shape::statement && next != Shape::label && next != Shape::open;
    text_ += shape == Shape::expression || labels_nothing ? ";\n" : "\n";
    ++line_;
    if (shape == Shape::open || shape == Shape::reopen) ++depth;
  }
}

void Page::blank_line() {
  text_ += '\n';
  ++line_;
}

void Page::point_to(Op origin) {
  const Location location = origin.nearest_location();
  if (!location || location.caret.line == 0 || (location.file == file_ && location.caret.line == line_))
    return;
  line_ = location.caret.line;
  text_ += "#line " + std::to_string(line_);
  if (location.file != file_) text_ += ' ' + string_literal(sources_->file(location.file).path);
  text_ += '\n';
  file_ = location.file;
}

void Page::put(std::string_view text, std::size_t depth) {
  for (;; ++line_) {
    text_.append(2 * std::min(depth, deepest_indentation), ' ');
    const std::size_t end = text.find('\n');
    if (end == std::string_view::npos) break;
    text_ += text.substr(0, end + 1);
    text.remove_prefix(end + 1);
  }
  text_ += text;
}

}  // namespace optree::emit
