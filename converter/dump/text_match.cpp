// Follows the text dump while Notation writes the export.
#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "dump/constants.h"
#include "dump/cxx_names.h"
#include "dump/match.h"
#include "dump/notation.h"

namespace optree::dump {
namespace {

constexpr std::string_view marker = "# DEBUG BEGIN STMT";
constexpr std::size_t excerpt_length = 60;

/// Where GCC puts a semicolon depends on how its statement lists nest.
constexpr std::string_view gaps = " \t\n;";
bool is_gap(char letter) { return letter == ' ' || letter == '\t' || letter == '\n' || letter == ';'; }

/// Whether the two would be one token without a gap between them.
bool can_join(char left, char right) {
  return (is_word_character(left) && is_word_character(right)) ||
         (left == right && (left == '+' || left == '-'));
}

class TextMatcher final : public Output {
 public:
  TextMatcher(std::string_view text, bool skips_markers) : text_(text), skips_markers_(skips_markers) {}

  void put(std::string_view wanted) override {
    const State start = state_;
    for (const char letter : wanted) {
      if (has_failed_) return;
      if (is_gap(letter)) {
        state_.after_gap = true;
      } else if (start_token(letter) && state_.at < text_.size() && text_[state_.at] == letter) {
        advance(1);
      } else {
        fail(start.at, wanted);
      }
    }
  }

  void verbatim(std::string_view wanted) override {
    if (has_failed_) return;
    start_token(wanted[0]) && rest().starts_with(wanted) ? advance(wanted.size()) : fail(state_.at, wanted);
  }

  void new_line(int) override { state_.after_gap = true; }

  void numbered(std::string_view prefix, Series series, std::uint64_t identity) override {
    put(prefix);
    if (has_failed_) return;
    const std::string_view number = run_of(series == Series::type ? "0123456789abcdef" : "0123456789");
    if (number.empty() || !bind(series, identity, number)) return fail(state_.at, "(another number)");
    advance(number.size());
  }

  void real(std::string_view exact) override {
    if (has_failed_) return;
    const bool starts = start_token(exact[0]);
    // An operator that follows has a space before it.
    const std::string_view number = run_of("0123456789+-.eE");
    starts&& same_real(exact, number, text_digits) ? advance(number.size())
                                                   : fail(state_.at, real_text(exact, text_digits));
  }

  void callee(Value global) override {
    if (has_failed_) return;
    start_token(' ');
    const std::string_view name = rest().substr(0, callee_length(rest()));
    !name.empty() && can_name(name, global) ? advance(name.size()) : fail(state_.at, global.qualified_name());
  }

  void either(const Write& usual, const Write& other) override {
    if (!attempt(usual) && !has_failed_) other();
  }

  bool rarely(const Write& write) override { return attempt(write); }

  void reject() override { has_failed_ = true; }

  // Nested ones double the dump at each level, so a text that has matched once is only recognized.
  void repeatable(Op op, const Write& write) override {
    if (has_failed_) return;
    const State before = state_;
    if (const auto known = texts_.find(op.id().index); known != texts_.end()) {
      if (start_token(known->second[0]) && rest().starts_with(known->second))
        return advance(known->second.size());
      state_ = before;
    }
    write();
    if (has_failed_) return;
    const std::size_t start = text_.find_first_not_of(gaps, before.at);
    texts_[op.id().index] = text_.substr(start, state_.at - start);
    remembered_.push_back(op);
  }

  bool visit(Op op) override {
    if (op && !has_failed_) verdict_.shown.push_back(state_.op = op);
    return !has_failed_;
  }

  void unsupported(std::string_view cause) override {
    if (has_failed_) return;
    has_failed_ = true;
    verdict_.result = Verdict::Result::not_compared;
    verdict_.cause = cause;
    verdict_.op = state_.op;
  }

  Verdict finish(std::uint32_t first_line) {
    if (!has_failed_) skip_gaps();
    if (!has_failed_ && state_.at < text_.size()) fail(state_.at, "(the end of the function)");
    if (has_failed_ && verdict_.result == Verdict::Result::match) describe_failure(first_line);
    return std::move(verdict_);
  }

 private:
  struct State {
    std::size_t at = 0;
    char previous = ' ';
    bool after_gap = false;  ///< Of what is written, as opposed to the dump.
    Op op;
  };
  /// The furthest that any attempt came.
  struct Failure {
    std::size_t reached = 0;
    std::size_t start = 0;
    std::string wanted;
    Op op;
  };
  struct Numbers {
    std::unordered_map<std::string_view, std::uint64_t> identities;
    std::unordered_map<std::uint64_t, std::string_view> numbers;
  };
  struct Binding {
    Series series;
    std::uint64_t identity;
    std::string_view number;
  };

  std::string_view rest() const { return text_.substr(state_.at); }
  std::string_view run_of(std::string_view letters) const {
    return rest().substr(0, rest().find_first_not_of(letters));
  }

  void skip_gaps() {
    for (;; state_.at += marker.size()) {
      while (state_.at < text_.size() && is_gap(text_[state_.at])) ++state_.at;
      if (!skips_markers_ || !rest().starts_with(marker)) return;
    }
  }

  /// Goes to the dump's next letter. Returns whether both sides agree on whether it starts a token.
  bool start_token(char letter) {
    const std::size_t before = state_.at;
    skip_gaps();
    return !can_join(state_.previous, letter) || state_.after_gap == (state_.at != before);
  }

  void advance(std::size_t count) {
    state_.at += count;
    state_.previous = text_[state_.at - 1];
    state_.after_gap = false;
  }

  void fail(std::size_t start, std::string_view wanted) {
    has_failed_ = true;
    if (state_.at > failure_.reached || failure_.wanted.empty())
      failure_ = {state_.at, start, std::string(wanted), state_.op};
  }

  /// Numbers map one to one, except that several of GCC's type nodes may be one type of the export.
  bool bind(Series series, std::uint64_t identity, std::string_view number) {
    Numbers& known = numbers_[static_cast<std::size_t>(series)];
    if (const auto found = known.identities.find(number); found != known.identities.end())
      return found->second == identity;
    if (series != Series::type && !known.numbers.try_emplace(identity, number).second) return false;
    known.identities.emplace(number, identity);
    bindings_.push_back({series, identity, number});
    return true;
  }

  /// Returns whether the dump goes on with what `write` writes. If not, all is as before.
  bool attempt(const Write& write) {
    if (has_failed_) return false;
    const State before = state_;
    const std::size_t bound = bindings_.size();
    const std::size_t shown = verdict_.shown.size();
    const std::size_t remembered = remembered_.size();
    write();
    // One name may be the start of another.
    if (!has_failed_ && is_word_character(state_.previous) && !rest().empty() && is_word_character(rest()[0]))
      fail(state_.at, "(the end of the name)");
    if (!has_failed_ || verdict_.result == Verdict::Result::not_compared) return !has_failed_;
    for (; bindings_.size() > bound; bindings_.pop_back()) {
      Numbers& known = numbers_[static_cast<std::size_t>(bindings_.back().series)];
      known.identities.erase(bindings_.back().number);
      known.numbers.erase(bindings_.back().identity);
    }
    for (; remembered_.size() > remembered; remembered_.pop_back())
      texts_.erase(remembered_.back().id().index);
    verdict_.shown.resize(shown);
    state_ = before;
    has_failed_ = false;
    return false;
  }

  void describe_failure(std::uint32_t first_line) {
    const std::size_t at = std::min(text_.find_first_not_of(gaps, failure_.start), text_.size());
    std::string_view before = text_.substr(0, at);
    before.remove_prefix(before.rfind('\n') + 1);
    before.remove_prefix(std::min(before.find_first_not_of(' '), before.size()));
    const bool is_cut = before.size() > excerpt_length;
    const std::string common =
        (is_cut ? "..." : "") + std::string(before.substr(is_cut ? before.size() - excerpt_length : 0));
    std::string_view after = text_.substr(at);
    const std::string_view line = take_line(after);
    const std::size_t first_letter = std::min(failure_.wanted.find_first_not_of(' '), failure_.wanted.size());
    verdict_.result = Verdict::Result::differs;
    verdict_.cause = "the text differs";
    verdict_.exported = common + failure_.wanted.substr(first_letter, 4 * excerpt_length) + " ...";
    verdict_.dumped =
        common + std::string(line.empty() ? "(the end of the function)" : line.substr(0, 4 * excerpt_length));
    verdict_.op = failure_.op;
    verdict_.dump_line = first_line + std::ranges::count(text_.substr(0, at), '\n');
  }

  std::string_view text_;
  bool skips_markers_;
  State state_;
  bool has_failed_ = false;
  Failure failure_;
  std::array<Numbers, 3> numbers_;
  std::vector<Binding> bindings_;
  std::unordered_map<std::uint32_t, std::string_view>
      texts_;  ///< What each repeatable operation last matched.
  std::vector<Op> remembered_;
  Verdict verdict_;
};

}  // namespace

Verdict match_text(const Context& context, Op definition, const DumpedFunction& function) {
  const bool has_universal_names = function.body.find("\\U0") != std::string_view::npos;
  const std::string decoded = has_universal_names ? without_universal_names(function.body) : std::string();
  TextMatcher matcher(has_universal_names ? decoded : function.body, context.is_default_stage);
  Notation(context, matcher).function(definition);
  return matcher.finish(function.body_line);
}

}  // namespace optree::dump
