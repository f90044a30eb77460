#include "code/assembly.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <span>
#include <string_view>

#include "code/cxx_tokens.h"
#include "model/words.h"

namespace optree {
namespace {

using Role = AssemblyName::Role;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

Role role_after(std::string mnemonic) {
  std::transform(mnemonic.begin(), mnemonic.end(), mnemonic.begin(),
                 [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter | ' ' : letter; });
  const std::string_view name = std::string_view(mnemonic).substr(0, mnemonic.find('.', 1));
  const auto is_condition = [](std::string_view rest) {
    return is_one_of(rest, {"", "eq", "ne", "cs", "cc", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge",
                            "lt", "gt", "le"});
  };
  const bool is_arm_call =
      name.starts_with("bl") && (is_condition(name.substr(2)) || name == "blx" || name == "blr");
  if (is_arm_call || is_one_of(name, {"call", "callq", "calll", "rcall", "jal", "jalr", "jsr", "bsr", "brasl",
                                      "call0", "call8"}))
    return Role::called;
  const bool is_jump = name.starts_with('j') || (name.starts_with('b') && is_condition(name.substr(1))) ||
                       is_one_of(name, {"tail", "rjmp", "bra"});
  return is_jump ? Role::jumped_to : Role::mentioned;
}

/// The names of the targets that write registers without a sign.
bool is_register(std::string_view word) {
  const bool is_numbered = word.size() <= 3 && word.size() > 1 &&
                           std::string_view("rxwats").find(word[0]) != std::string_view::npos &&
                           std::all_of(word.begin() + 1, word.end(), is_digit);
  return is_numbered || is_one_of(word, {"lr", "sp", "pc", "ip", "fp", "ra", "rax", "rbx", "rcx", "rdx",
                                         "rsi", "rdi", "eax", "ebx", "ecx", "edx"});
}

/// Splits the text into statements of words, without comments and strings. A word keeps a leading % and a
/// trailing colon.
std::vector<std::vector<std::string_view>> statements_of(std::string_view text) {
  std::vector<std::vector<std::string_view>> statements(1);
  const auto skip_to = [&](std::string_view end, std::size_t past) {
    text.remove_prefix(std::min(text.find(end, 1), text.size() - past) + past);
  };
  while (!text.empty()) {
    if (text.starts_with("/*") || text.starts_with('"')) {
      text.starts_with('"') ? skip_to("\"", 1) : skip_to("*/", 2);
    } else if (text.starts_with("//") || text.starts_with("# ") || text.starts_with("@ ") ||
               (text[0] == '#' && statements.back().empty())) {
      skip_to("\n", 0);
    } else if ((is_word_character(text[0]) && text[0] != '$') || text[0] == '.' || text[0] == '%' ||
               text[0] == '@') {
      std::size_t length = 1;
      while (length < text.size() && (is_word_character(text[length]) || text[length] == '.')) ++length;
      if (text[0] == '%' && length <= 2 && text.substr(length).starts_with('['))
        length = std::min(text.find(']'), text.size() - 1) + 1;
      if (text.substr(length).starts_with(':')) ++length;
      statements.back().push_back(text.substr(0, length));
      text.remove_prefix(length);
    } else {
      if (text[0] == '\n' || text[0] == ';') statements.emplace_back();
      text.remove_prefix(1);
    }
  }
  return statements;
}

/// Null if the word is no operand, as `%%rax` is none.
Value operand_named(Op statement, std::string_view word) {
  if (statement.attributes().flag(Key::basic)) return {};
  const std::size_t start = word.find_first_of("0123456789[");
  if (start > 2) return {};
  std::size_t index = 0;
  if (word[start] != '[')
    return std::from_chars(word.data() + start, word.data() + word.size(), index), statement.operand(index);
  for (const Key list : {Key::outputs, Key::inputs}) {
    for (const Attribute item : statement.attributes().items(list)) {
      if (item.record().text(Key::name) == word.substr(start + 1, word.size() - start - 2))
        return statement.operand(index);
      ++index;
    }
  }
  return {};
}

void add_names(Op statement, std::span<const std::string_view> words, std::vector<AssemblyName>& names) {
  const bool holds_values =
      is_one_of(words[0], {".word", ".long", ".int", ".quad", ".xword", ".4byte", ".8byte", ".dc.a"});
  if (words[0].starts_with('.') && !holds_values) return;
  const Role role = role_after(std::string(words[0]));
  const std::size_t before = names.size();
  bool has_register = false;
  for (std::size_t index = 1; index < words.size(); ++index) {
    const std::string_view word = words[index];
    const Value operand =
        word.starts_with('%') && words[index - 1] != "%" ? operand_named(statement, word) : Value();
    has_register |= word.starts_with('%') || is_register(word);
    if (operand) {
      names.push_back({role, {}, operand});
    } else if (is_word_character(word[0]) && !is_digit(word[0]) && !word.ends_with(':') &&
               !is_register(word)) {
      // `call *table(%rip)` calls what the variable holds.
      names.push_back(
          {role == Role::called && word.data()[-1] == '*' ? Role::mentioned : role, std::string(word)});
    }
  }
  const bool has_callee = std::any_of(names.begin() + before, names.end(),
                                      [](const AssemblyName& each) { return each.role == Role::called; });
  if (role == Role::called && !has_callee && (has_register || names.size() > before))
    names.push_back({role, {}});
}

}  // namespace

std::vector<AssemblyName> names_in_assembly(Op statement) {
  std::vector<AssemblyName> names;
  std::set<std::string_view> labels;
  for (const std::vector<std::string_view>& all : statements_of(statement.attributes().text(Key::text))) {
    std::span<const std::string_view> words = all;
    for (; !words.empty() && words[0].ends_with(':'); words = words.subspan(1))
      labels.insert(words[0].substr(0, words[0].size() - 1));
    if (!words.empty()) add_names(statement, words, names);
  }
  std::erase_if(
      names, [&](const AssemblyName& each) { return !each.symbol.empty() && labels.contains(each.symbol); });
  return names;
}

std::vector<AssemblyAlias> aliases_in_assembly(Op statement) {
  std::vector<AssemblyAlias> aliases;
  std::map<std::string_view, bool> is_weak;
  const auto statements = statements_of(statement.attributes().text(Key::text));
  for (const std::vector<std::string_view>& words : statements) {
    if (words.size() == 2 && is_one_of(words[0], {".weak", ".globl", ".global"}))
      is_weak[words[1]] |= words[0] == ".weak";
  }
  for (const std::vector<std::string_view>& words : statements) {
    if (words.size() == 3 && is_one_of(words[0], {".set", ".equ", ".equiv"}) && is_weak.contains(words[1]))
      aliases.push_back({std::string(words[1]), std::string(words[2]), is_weak[words[1]]});
    if (words.size() >= 5 && words[0] == ".symver" && words[3] == "@")
      aliases.push_back({std::string(words[2]), std::string(words[1])});
  }
  return aliases;
}

}  // namespace optree
