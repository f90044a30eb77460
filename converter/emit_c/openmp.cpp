// OpenMP constructs. GCC splits a combined directive into a nest of constructs, which is joined again here:
//   omp_parallel combined { omp_for combined { omp_simd } }   becomes   #pragma omp parallel for simd
#include <algorithm>
#include <unordered_set>

#include "emit_c/function_writer.h"
#include "emit_c/literals.h"

namespace optree::emit {
namespace {

/// The words after `#pragma omp`; empty for a kind that is no OpenMP construct, or that C cannot get back.
std::string directive_name(Op op) {
  if (!op.first_child().is(Kind::clauses) || !name_of(op.kind()).starts_with("omp_") || op.is(Kind::omp_scan))
    return {};
  if (op.is(Kind::omp_task) && op.attributes().flag(Key::standalone)) return "taskwait";
  std::string words(name_of(op.kind()).substr(4));
  std::replace(words.begin(), words.end(), '_', ' ');
  return words;
}

/// The construct that is all of another's body, apart from the blocks around it.
Op sole_construct(Op outer) {
  Op op = outer.child(Kind::do_).first_child();
  while (op.is(Kind::bind_expr) && !op.next()) op = op.first_child();
  return op && !op.next() && op.first_child().is(Kind::clauses) ? op : Op();
}

/// The construct that the same directive goes on with; null if there is none.
Op next_part(Op op) {
  if (!op.attributes().flag(Key::combined)) return {};
  const Op inner = sole_construct(op);
  if (!is_openmp_loop(op)) {
    const bool shares_work =
        inner.is(Kind::omp_for) || inner.is(Kind::omp_sections) || inner.is(Kind::omp_loop);
    return op.is(Kind::omp_parallel) && shares_work ? inner : Op();
  }
  if (!inner) refuse("the parts of its directive have code between them");
  return inner;
}

/// Whether it starts, tests or steps a level of a loop, and is not a part of what does.
bool is_loop_header(Op op) {
  const Rule rule = info(op.kind()).rule;
  return (rule == Rule::store || rule == Rule::step || rule == Rule::comparison) &&
         (!op.result() || op.result().uses().empty());
}

std::size_t collapsed_levels(Op loop) {
  for (const Op op : loop.child(Kind::clauses).body()) {
    if (op.attributes().text(Key::clause) == "collapse" && op.operand(0))
      return small_constant(op.operand(0)).value_or(1);
  }
  return 1;
}

/// The text between a clause's last colon or parenthesis and its end.
std::string_view item_of(std::string_view clause) { return clause.substr(clause.find_last_of("( ") + 1); }

}  // namespace

/// Returns whether `op` is one of these.
bool FunctionWriter::directive(Op op) {
  if (op.is(Kind::omp_clause)) return true;
  if (name_of(op.kind()).starts_with("omp_atomic")) return atomic(op), true;
  if (op.is(Kind::omp_structured_block)) return run_body(op), true;
  if (directive_name(op).empty()) return false;
  std::vector<Op> parts;
  for (Op part = op; part; part = next_part(part)) parts.push_back(part);
  schedule_.settle(Effects::anything());
  const Names::Scope scope(names_);
  // The blocks between the parts declare the loop's variables.
  Block lines;
  for (Op block = parts.back(); block != op; block = block.parent()) {
    for (const Value local : block.registers()) declare_early(local, lines);
  }
  const bool declares = !lines.empty();
  append(lines, schedule_.nested([&] { write_construct(parts); }).lines);
  schedule_.add(declares ? braced("", std::move(lines)) : std::move(lines));
  return true;
}

void FunctionWriter::write_construct(std::span<const Op> parts) {
  const Op last = parts.back();
  for (const Op part : parts) {
    if (const Op before = part.child(Kind::pre)) run_body(before);
  }
  const std::string line = directive_line(parts);
  schedule_.begin(last);
  Block lines;
  if (is_openmp_loop(last)) {
    lines = loop_nest(last);
  } else if (last.child(Kind::do_) && !last.attributes().flag(Key::standalone)) {
    lines = braced("", frame(last.child(Kind::do_)));
  }
  lines.push_front({Shape::directive, line, parts.front()});
  schedule_.add(std::move(lines));
}

std::string FunctionWriter::directive_line(std::span<const Op> parts) {
  std::string line = "#pragma omp";
  for (const Op part : parts) {
    line += ' ' + directive_name(part);
    run_body(part.first_child());
  }
  if (const std::string_view name = parts.front().attributes().text(Key::name); !name.empty())
    line += " (" + checked_word(name) + ')';
  std::vector<std::string> clauses;
  std::unordered_set<std::string> seen;
  std::unordered_set<std::string> privatized;
  bool is_parallel = false;
  for (const Op part : parts) {
    for (const Op op : part.first_child().body()) {
      std::string text =
          op.is(Kind::omp_clause) ? clause(op, parts.size() > 1 ? directive_name(part) : "") : "";
      // Splitting gave some clauses to several parts, and added those that join them.
      if (text.empty() || (text == "nowait" && is_parallel) || !seen.insert(text).second) continue;
      if (!text.starts_with("shared(") && op.operand(0) && op.operand(0).is_place())
        privatized.emplace(item_of(text));
      clauses.push_back(std::move(text));
    }
    is_parallel |= part.is(Kind::omp_parallel);
  }
  for (const std::string& text : clauses) {
    if (!text.starts_with("shared(") || !privatized.contains(std::string(item_of(text)))) line += ' ' + text;
  }
  if (line.find('\n') != std::string::npos) refuse("a clause does not fit on a line");
  return line;
}

/// One expression for each level of a loop nest. What they need beforehand goes in front of the directive.
std::vector<std::string> FunctionWriter::loop_headers(Op role, std::size_t levels) {
  std::vector<std::string> headers;
  Schedule::Part part = schedule_.nested([&] {
    for (const Op op : role.body()) {
      const bool is_header = is_loop_header(op);
      if (is_header && role.is(Kind::cond)) {
        schedule_.begin(op);
        headers.push_back(operation(op).code.text);
        continue;
      }
      run(op);
      if (!is_header || schedule_.lines().empty() || schedule_.lines().back().origin != op) continue;
      headers.push_back(std::move(schedule_.lines().back().text));
      schedule_.lines().pop_back();
    }
  });
  const bool steps_in_pieces =
      role.is(Kind::step) && std::any_of(part.lines.begin(), part.lines.end(), [](const Line& line) {
        return info(line.origin.kind()).rule == Rule::step;
      });
  if (headers.size() != levels || steps_in_pieces || (levels > 1 && !part.lines.empty()))
    refuse("the header of its loop does not have OpenMP's form");
  schedule_.add(std::move(part.lines));
  return headers;
}

Block FunctionWriter::loop_nest(Op op) {
  for (const Op each : op.child(Kind::init).body()) {
    if (is_loop_header(each) && each.is(Kind::modify_expr)) induction_variables_.push_back(each.operand(0));
  }
  const std::size_t levels = induction_variables_.size();
  if (levels < collapsed_levels(op)) refuse("a `tile` or `unroll` inside it makes its loops");
  schedule_.keeps_whole = true;
  const std::vector<std::string> starts = loop_headers(op.child(Kind::init), levels);
  const std::vector<std::string> tests = loop_headers(op.child(Kind::cond), levels);
  const std::vector<std::string> steps = loop_headers(op.child(Kind::step), levels);
  schedule_.keeps_whole = false;
  induction_variables_.clear();
  // To `continue`, the construct is a loop like any other.
  Block lines = breakable_body(op, op.child(Kind::do_));
  for (std::size_t level = levels; level-- > 0;)
    lines =
        braced("for (" + starts[level] + "; " + tests[level] + "; " + steps[level] + ')', std::move(lines));
  return lines;
}

}  // namespace optree::emit
