#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "dump/heading.h"
#include "model/text.h"
#include "optree/raw_dump.h"

namespace optree {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::size_t name_width = 4;    // GCC pads a field's name to this,
constexpr std::size_t string_width = 7;  // and a string to this.

/// Removes the number that `text` starts with.
template <typename Number>
std::optional<Number> take_number(std::string_view& text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(end - text.data());
  return number;
}

void skip(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }
bool ends_word(char letter) { return is_blank(letter) || letter == '\n'; }

bool starts_node(std::string_view text, std::size_t number) {
  if (!text.starts_with('@')) return false;
  text.remove_prefix(1);
  return take_number<std::size_t>(text) == number && text.starts_with(' ');
}

class Reader {
 public:
  Reader(std::string_view text, const std::string& name) : rest_(text), name_(name) {}

  void read(const std::function<void(const RawFunction&)>& visit) {
    std::optional<DumpHeading> heading;
    while (!rest_.empty()) {
      if (starts_node(rest_, 1)) {
        const char* start = rest_.data();
        read_nodes();
        visit({heading.value_or(DumpHeading{{}, {}, nodes_.front().line}), nodes_, {start, rest_.data()}});
        heading.reset();
        continue;
      }
      if (rest_.starts_with('@')) fail("expected node @1");
      // Options such as -details put other lines between the functions.
      if (const auto next = dump::parse_heading(dump::take_line(rest_), line_)) {
        if (heading) fail(fmt::format("function {} has no nodes", printable(heading->name)));
        heading = next;
      }
      ++line_;
    }
    if (heading) fail(fmt::format("the dump ends before the nodes of {}", printable(heading->name)));
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("{}:{}: not a whole raw dump: {}", name_, line_, cause));
  }

  void read_nodes() {
    nodes_.clear();
    fields_.clear();
    first_fields_.clear();
    while (rest_.starts_with('@')) read_node();
    first_fields_.push_back(fields_.size());
    for (RawNode& node : nodes_) {
      const std::size_t first = first_fields_[node.number - 1];
      node.fields = std::span(fields_).subspan(first, first_fields_[node.number] - first);
      for (const RawField& field : node.fields) {
        if (field.node <= nodes_.size()) continue;
        line_ = node.line;
        fail(fmt::format("@{} refers to @{}, which is missing", node.number, field.node));
      }
    }
  }

  void read_node() {
    const auto number = static_cast<std::uint32_t>(nodes_.size() + 1);
    if (!starts_node(rest_, number)) fail(fmt::format("expected node @{}", number));
    take_word();
    skip_blanks();
    nodes_.push_back({number, line_, take_word(), {}});
    if (nodes_.back().kind.empty()) fail(fmt::format("@{} has no kind", number));
    first_fields_.push_back(fields_.size());
    while (find_field()) read_field();
  }

  /// Goes to the node's next field, or past the node's end.
  bool find_field() {
    skip_blanks();
    if (rest_.starts_with('\n')) {
      rest_.remove_prefix(1);
      ++line_;
      if (rest_.starts_with('@') || rest_.starts_with(';')) return false;
      skip_blanks();
    }
    return !rest_.empty() && rest_[0] != '\n';
  }

  void skip_blanks() {
    std::size_t count = 0;
    while (count < rest_.size() && is_blank(rest_[count])) ++count;
    rest_.remove_prefix(count);
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::size_t word_length() const {
    std::size_t count = 0;
    while (count < rest_.size() && !ends_word(rest_[count])) ++count;
    return count;
  }

  std::string_view take_word() { return take(word_length()); }

  /// Where the colon after a field's name is, if a field comes next.
  std::size_t find_colon() const {
    if (rest_.size() > name_width && rest_[name_width] == ':') return name_width;
    const std::size_t length = word_length();
    return length > 1 && rest_[length - 1] == ':' ? length - 1 : none;
  }

  void read_field() {
    const std::size_t colon = find_colon();
    if (colon == none) {
      fields_.push_back({take_word(), {}, 0});
      return;
    }
    RawField field{dump::without_trailing_blanks(take(colon)), {}, 0};
    take(rest_.starts_with(": ") ? 2 : 1);
    if (field.name == "strg") {
      field.text = take_string();
    } else if (field.name == "srcp") {
      field.text = take_position();
    } else if (field.name == "qual") {
      field.text = take(std::min<std::size_t>(3, rest_.find('\n')));
    } else if (field.name == "note") {
      field.text = take_phrase();
    } else {
      field.text = take_word();
      if (field.text.starts_with('@')) field.node = reference(field.text);
    }
    fields_.push_back(field);
  }

  std::uint32_t reference(std::string_view word) const {
    std::string_view digits = word.substr(1);
    const std::uint32_t number = take_number<std::uint32_t>(digits).value_or(0);
    if (number == 0 || !digits.empty()) fail(in_quotes(word) + " is not the number of a node");
    return number;
  }

  /// One word, or two as in "global init".
  std::string_view take_phrase() {
    const std::string_view start = rest_;
    const std::string_view first = take_word();
    if (first == "global" || first == "pseudo" || first == "this" || first == "result") {
      take(1);
      take_word();
    }
    return start.substr(0, start.size() - rest_.size());
  }

  /// "file:line", where the file's name may hold spaces and colons.
  std::string_view take_position() {
    for (std::size_t colon = rest_.find(':'); colon != none; colon = rest_.find(':', colon + 1)) {
      std::string_view after = rest_.substr(colon + 1);
      if (take_number<long>(after) && (after.empty() || ends_word(after[0])))
        return take(rest_.size() - after.size());
    }
    fail("a position has no line");
  }

  // Nothing in a string is escaped. It ends at the first "lngt" field that can be its length and that the
  // next node or function follows.
  std::string_view take_string() {
    constexpr std::string_view marker = " lngt: ";
    const bool is_identifier = nodes_.back().kind == "identifier_node";
    // Blanks do not count against the length, since they may have been added to each line.
    std::size_t letters = 0;
    std::size_t counted = 0;
    for (std::size_t end = rest_.find(marker); end != none; end = rest_.find(marker, end + 1)) {
      std::string_view after = rest_.substr(end + marker.size());
      const std::optional<std::size_t> length = take_number<std::size_t>(after);
      if (!length || !ends_node(after)) continue;
      for (; counted < end; ++counted) letters += ends_word(rest_[counted]) ? 0 : 1;
      if (letters > *length) continue;
      const std::size_t visible = rest_.substr(0, end).find_last_not_of(" \n") + 1;
      const std::string_view text = rest_.substr(0, is_identifier ? std::min({*length, end, rest_.find('\n')})
                                                                  : constant_length(end, visible, *length));
      line_ += std::ranges::count(take(end), '\n');
      return text;
    }
    fail("a string has no end");
  }

  /// Two spaces follow a string constant. Whether a short one ends in spaces, only its length can tell.
  static std::size_t constant_length(std::size_t end, std::size_t visible, std::size_t length) {
    const std::size_t padded = std::max(end, std::size_t{1}) - 1;
    if (padded > string_width) return padded;
    return std::max(visible, std::min(padded, std::max(length, std::size_t{1}) - 1));
  }

  bool ends_node(std::string_view after) const {
    skip(after, dump::blanks);
    std::string_view address = after;
    skip(address, " \t\n");
    if (address.starts_with("addr: ")) after = address.substr(std::min(address.find('\n'), address.size()));
    if (after.empty()) return true;
    if (!after.starts_with('\n')) return false;
    after.remove_prefix(1);
    if (starts_node(after, nodes_.size() + 1)) return true;
    skip(after, dump::blanks);
    return after.empty() || (after[0] == '\n' && all_are_defined());
  }

  /// A function cannot end while a node that was referred to is still to come.
  bool all_are_defined() const {
    return std::ranges::none_of(fields_, [&](const RawField& field) { return field.node > nodes_.size(); });
  }

  std::string_view rest_;
  const std::string& name_;
  std::uint32_t line_ = 1;
  std::vector<RawNode> nodes_;
  std::vector<RawField> fields_;
  std::vector<std::size_t> first_fields_;
};

}  // namespace

const RawField* RawNode::find(std::string_view name) const {
  const auto found = std::ranges::find(fields, name, &RawField::name);
  return found == fields.end() ? nullptr : &*found;
}

std::string_view RawNode::text(std::string_view name) const {
  const RawField* field = find(name);
  return field ? field->text : std::string_view();
}

const RawNode* RawFunction::child(const RawNode& parent, std::string_view name) const {
  const RawField* field = parent.find(name);
  return field ? target(*field) : nullptr;
}

bool is_raw_dump(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  skip(text, " \t\r\n");
  // Lines that -details adds may come before the first heading.
  if (!text.starts_with('@') && !text.starts_with(';') && !text.starts_with('{'))
    text.remove_prefix(std::min(text.find(dump::heading_start), text.size()));
  while (text.starts_with(";;")) {
    dump::take_line(text);
    skip(text, " \t\r\n");
  }
  return starts_node(text, 1);
}

void read_raw_dump(std::string_view text, const std::string& name,
                   const std::function<void(const RawFunction&)>& visit) {
  Reader(text, name).read(visit);
}

std::string raw_integer(const RawNode& constant) {
  if (const RawField* whole = constant.find("int")) return std::string(whole->text);
  std::string_view text = constant.text("low");
  const std::int64_t low = take_number<std::int64_t>(text).value_or(0);
  return constant.text("high") == "-1" ? std::to_string(low)
                                       : std::to_string(static_cast<std::uint32_t>(low));
}

}  // namespace optree
