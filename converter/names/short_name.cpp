#include "names/short_name.h"

#include <algorithm>
#include <vector>

#include "code/cxx_tokens.h"
#include "names/written_name.h"

namespace optree {
namespace {

/// How many of its template arguments a container of the library needs; 0 for any other template.
std::size_t needed_arguments(std::string_view name) {
  if (!name.starts_with("std::")) return 0;
  name.remove_prefix(5);
  if (name.starts_with("unordered_")) name.remove_prefix(10);
  constexpr std::string_view sequences[] = {"vector",   "deque", "list",  "forward_list", "set",
                                            "multiset", "queue", "stack", "unique_ptr"};
  if (name == "map" || name == "multimap") return 2;
  return name.starts_with("basic_") ||
                 std::find(std::begin(sequences), std::end(sequences), name) != std::end(sequences)
             ? 1
             : 0;
}

bool is_default(const std::string& argument, const std::vector<std::string>& all) {
  const std::string text = without_spaces(argument);
  const std::string first = without_spaces(all[0]);
  for (const char* name :
       {"allocator", "char_traits", "less", "hash", "equal_to", "default_delete", "deque"}) {
    if (text == std::string("std::").append(name).append("<").append(first) + '>') return true;
  }
  const std::string value = ',' + without_spaces(all[1]) + ">>";
  return text == "std::allocator<std::pair<const" + first + value ||
         text == "std::allocator<std::pair<" + first + "const" + value;
}

/// Appends the arguments of the template whose name `out` ends in.
void add_arguments(std::string& out, std::vector<std::string> arguments) {
  std::size_t start = out.size();
  while (start > 0 && (is_word_character(out[start - 1]) || out[start - 1] == ':')) --start;
  const std::string name = out.substr(start);
  const std::size_t needed = needed_arguments(name);
  while (needed > 0 && arguments.size() > needed && is_default(arguments.back(), arguments))
    arguments.pop_back();
  constexpr std::string_view basic = "std::basic_";
  if (name.starts_with(basic) && arguments.size() == 1 &&
      (arguments[0] == "char" || arguments[0] == "wchar_t")) {
    out.replace(start, basic.size(), arguments[0] == "char" ? "std::" : "std::w");
    return;
  }
  out += '<';
  for (const std::string& argument : arguments)
    out.append(&argument == arguments.data() ? "" : ", ").append(argument);
  out += '>';
}

/// The length of the brackets that `text` starts with; 0 if they do not close, as in a name that was cut.
std::size_t bracket_length(std::string_view text) {
  Depth depth;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view token = text.substr(at, token_length(text.substr(at)));
    at += token.size();
    if (depth.pass(token), depth.is_outside()) return at;
  }
  return 0;
}

/// The length of a function's parameters and qualifiers at the start of `text`, if "::" follows them.
std::size_t scope_parameters_length(std::string_view text) {
  std::size_t length = bracket_length(text);
  if (length > 0 && text.substr(length).starts_with(" const::")) length += 6;
  return text.substr(length).starts_with("::") ? length : 0;
}

std::string shortened(std::string_view text) {
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  std::string out;
  while (!text.empty()) {
    const bool follows_name =
        !out.empty() && (is_word_character(out.back()) || out.back() == '>' || out.ends_with("operator()"));
    std::size_t length = text.starts_with(unnamed)        ? unnamed.size()
                         : text[0] == '(' && follows_name ? scope_parameters_length(text)
                                                          : 0;
    if (length == 0 && text[0] == '<' && (length = bracket_length(text)) > 0) {
      std::vector<std::string> arguments;
      for (const std::string_view each : split_name(text.substr(1, length - 2), ","))
        arguments.push_back(shortened(each.substr(each.starts_with(' ') ? 1 : 0)));
      add_arguments(out, std::move(arguments));
    } else if (length == 0) {
      out += text.substr(0, length = token_length(text));
    }
    text.remove_prefix(length);
  }
  return out;
}

/// Where the parameters of a signature begin; npos for another name.
std::size_t parameters_start(std::string_view name) {
  std::size_t start = std::string_view::npos;
  Depth depth;
  for (const std::string_view token : tokens_of(name)) {
    const std::size_t at = token.data() - name.data();
    if (depth.is_outside() && token == "(" && at > 0 && name[at - 1] != ':') start = at;
    if (depth.is_outside() && token == "::") start = std::string_view::npos;
    depth.pass(token);
  }
  return start;
}

}  // namespace

std::string short_name(std::string_view name, const Linker& linker) {
  if (name.find_first_of("(<") == std::string_view::npos) return std::string(name);
  const std::string_view qualified = name.substr(0, parameters_start(name));
  return shortened(linker.has_overloads(qualified, name) ? name : qualified);
}

}  // namespace optree
