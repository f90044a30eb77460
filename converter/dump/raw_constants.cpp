// Constants and initializers.
#include <algorithm>
#include <cstdlib>

#include "dump/constants.h"
#include "dump/raw_matcher.h"

namespace optree::dump {
namespace {

/// Without the blanks at the end of each line.
std::string trimmed_lines(std::string_view text) {
  std::string result;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n'))
    (result += without_trailing_blanks(take_line(text))) += '\n';
  return result += without_trailing_blanks(text);
}

}  // namespace

bool RawMatcher::constructor(const RawNode& dumped, const Node& exported) {
  std::vector<Element> elements = elements_of(exported.op);
  const RawNode* index = nullptr;
  auto element = elements.begin();
  std::int64_t next = 0;
  for (const RawField& item : dumped.fields) {
    if (item.name == "idx") index = function_.target(item);
    if (item.name != "val") continue;
    const RawNode* value = function_.target(item);
    if (element == elements.end()) return differ("number of elements", "no more", "another", dumped);
    const bool is_next = element->index == next || exported.type.is(TypeKind::vector_type);
    const bool is_placed = exported.type.is_record()
                               ? (!index && is_next) || field(index, exported.type, element->index, dumped)
                               : element_index(index, *element, is_next, dumped);
    if (!is_placed || !element_value(value, *element, exported.type, dumped)) return false;
    next = element->packed.empty() ? (element++)->end : element->index;
    index = nullptr;
  }
  return element == elements.end() || differ("number of elements", "another", "no more", dumped);
}

/// Takes from a packed run what `value` stands for. The dump shows neither the bytes nor the length of raw
/// data.
bool RawMatcher::element_value(const RawNode* value, Element& element, Type whole, const RawNode& parent) {
  if (element.packed.empty()) return node(value, element.value, parent);
  const bool is_whole_run = element.index == element.place[Key::index].number();
  if (!value || value->kind != "raw_data_cst" || !is_whole_run || !context_.version.may_hold_raw_data(whole))
    return integer(value, element.take_integer(), parent, whole.element());
  element.packed = {};
  return true;
}

/// GCC may leave out the index of an element that follows the one before it.
bool RawMatcher::element_index(const RawNode* index, const Element& element, bool is_next,
                               const RawNode& parent) {
  const std::string first = std::to_string(element.index);
  const std::optional<std::int64_t> last = element.place.number(Key::last);
  if (!last) return (!index && is_next) || integer(index, first, parent);
  if (!index || index->kind != "range_expr")
    return differ("index", "range_expr", index ? index->kind : "", parent);
  return integer(child(*index, "op 0"), first, parent) &&
         integer(child(*index, "op 1"), std::to_string(*last), parent);
}

/// An empty `value` stands for none.
bool RawMatcher::integer(const RawNode* dumped, std::string_view value, const RawNode& parent, Type type) {
  if (!dumped) return same("integer", value, "", parent);
  if (dumped->kind != "integer_cst") return differ("integer", value, dumped->kind, *dumped);
  if (dumped->text("int") == value && !value.empty()) return true;
  // The dump writes every integer as a signed one.
  std::int64_t precision = 0;
  if (const RawNode* its_type = child(*dumped, "type")) {
    const RawNode* size = child(*its_type, "size");
    const std::string bits = its_type->find("prec") ? std::string(its_type->text("prec"))
                             : size                 ? raw_integer(*size)
                                                    : "";
    precision = its_type->kind == "boolean_type" && dumped->find("int") && value == "1"
                    ? 1
                    : std::atoll(bits.c_str());
  }
  // It has no precision for a _BitInt, only a size.
  if (type && type.is(TypeKind::bitint_type)) precision = type.precision();
  if (!dumped->find("int")) precision = std::min<std::int64_t>(precision, 32);
  const std::string shown = raw_integer(*dumped);
  return same_bits(value, shown, precision) || differ("integer", value, shown, *dumped);
}

bool RawMatcher::real(const RawNode& dumped, std::string_view value) {
  const std::string_view shown = dumped.text("valu");
  const std::string sign = value.starts_with('-') ? "-" : "+";
  if (value.ends_with("inf")) return same("real", sign + "Inf", shown, dumped);
  if (value.find("nan") != std::string_view::npos)
    return same("real", sign + (value.find("snan") != std::string_view::npos ? "SNaN" : "QNaN"), shown,
                dumped);
  const std::size_t digits = raw_digits(value);
  return same_real(value, shown, digits) || differ("real", real_text(value, digits), shown, dumped);
}

bool RawMatcher::string(const RawNode& dumped, Op constant) {
  constexpr std::size_t padded_width = 7;
  std::string bytes = string_bytes(context_.module, constant);
  if (context_.has_lost_returns) std::ranges::replace(bytes, '\r', '\n');
  std::string_view visible = bytes.c_str();
  std::string_view shown = dumped.text("strg");
  if (visible.size() <= padded_width && shown.size() <= padded_width) {
    visible = visible.substr(0, visible.find_last_not_of(' ') + 1);
    shown = shown.substr(0, shown.find_last_not_of(' ') + 1);
  }
  // Nothing is escaped, so what changes the ends of the dump's lines changes the string, but not its `lngt`.
  const bool was_edited = visible.size() != shown.size() && shown.find('\n') != std::string_view::npos;
  if (was_edited ? trimmed_lines(visible) != trimmed_lines(shown) : visible != shown)
    return differ("string", string_text(visible), string_text(shown), dumped);
  return same("length of the string", std::to_string(bytes.size()), dumped.text("lngt"), dumped);
}

}  // namespace optree::dump
