#include "dump/cxx_names.h"

#include <algorithm>
#include <span>

#include "code/cxx_tokens.h"

namespace optree::dump {
namespace {

/// The parts of a qualified name, without template arguments or parameters. An unnamed part is empty.
using Path = std::vector<std::string>;

/// How the functions start whose heading is "(static initializers for FILE)".
constexpr std::string_view initializer_name = "_GLOBAL__";

/// "const A<int>::B& C::f(int) const" has the paths A::B and C::f.
std::vector<Path> paths_of(const Tokens& tokens) {
  std::vector<Path> paths(1, Path(1));
  Depth depth;
  for (const std::string_view token : tokens) {
    const bool was_outside = depth.is_outside();
    depth.pass(token);
    if (!was_outside || !depth.is_outside() || is_function_qualifier(token)) continue;
    if (token == "::") {
      // As a scope, GCC writes a lambda without its call operator.
      Path& path = paths.back();
      if (path.size() > 1 && path.back() == "operator()" && path.end()[-2].empty()) path.pop_back();
      path.emplace_back();
    } else if (is_word_character(token[0]) || token == "~") {
      if (const std::string& last = paths.back().back(); !last.empty() && last != "~") paths.emplace_back(1);
      paths.back().back() += token;
    }
  }
  return paths;
}

/// The export leaves out a library's own inline namespaces, and the namespace of an `extern "C"` function.
bool same_path(const Path& spelled, const Path& exported, bool has_any_scope) {
  auto wanted = exported.rbegin();
  for (auto part = spelled.rbegin(); part != spelled.rend(); ++part) {
    if (wanted != exported.rend() && *part == *wanted) {
      ++wanted;
    } else if (part == spelled.rbegin() || !(has_any_scope || part->starts_with('_'))) {
      return false;
    }
  }
  return wanted == exported.rend();
}

/// Removes template arguments up to the bracket that closes their list.
void skip_arguments(std::span<const std::string_view>& tokens) {
  for (Depth depth; !tokens.empty() && !(tokens[0] == ">" && depth.is_outside()); tokens = tokens.subspan(1))
    depth.pass(tokens[0]);
}

/// GCC leaves out the template arguments that are defaults, and writes an empty list as <>.
bool same_arguments(std::span<const std::string_view> spelled, std::span<const std::string_view> exported) {
  for (std::string_view previous; !spelled.empty();) {
    const std::string_view next = spelled.size() > 1 ? spelled[1] : "";
    const std::string_view wanted = exported.empty() ? "" : exported[0];
    if (spelled[0] == wanted) {
      previous = wanted;
      spelled = spelled.subspan(1);
      exported = exported.subspan(1);
    } else if (spelled[0] == ">" && !wanted.empty() && (wanted == "," || previous == "<")) {
      skip_arguments(exported);
    } else if ((spelled[0] == "<" && next == ">") || (spelled[0].starts_with('_') && next == "::")) {
      spelled = spelled.subspan(2);
    } else {
      return false;
    }
  }
  return exported.empty();
}

/// Not so function types, lambdas, local and unnamed types, arrays, and values other than plain integers.
bool are_spelled_alike(std::string_view spelled, std::string_view exported) {
  const auto has = [](std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(
        parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
  };
  // GCC leaves a gap for an empty pack that is not the last.
  return !has(exported, {"<&", ", &", "0x", "(", "[", "{"}) &&
         !has(spelled, {"<,", ", ,", "(", "[", "{", "'"});
}

/// The export cuts a very long name short.
bool is_cut_short(Value global) { return global.qualified_name().find("…") != std::string_view::npos; }

/// A qualified name in which each lambda is in the scope that GCC writes, and not in what it initializes.
std::string in_lexical_scope(Attributes entity, std::string_view name, int depth = 0) {
  constexpr int deepest = 256;
  const Type owner = entity.type(Key::class_);
  const Value function = entity.global(Key::function);
  std::string_view scope = entity.text(Key::namespace_);
  if (owner)
    scope = owner.attributes().has(Key::qualified_name) ? owner.attributes().text(Key::qualified_name)
                                                        : owner.name();
  if (function) scope = function.qualified_name();
  const std::string lexical =
      (owner || function) && depth < deepest
          ? in_lexical_scope(owner ? owner.attributes() : function.attributes(), scope, depth + 1)
          : std::string(scope);
  if (entity.has(Key::initializes)) return lexical + (lexical.empty() ? "(lambda)" : "::(lambda)");
  return name.starts_with(scope) ? lexical + std::string(name.substr(scope.size())) : std::string(name);
}

/// The qualified name without what GCC never writes, such as "#2".
std::string as_dumped(Value global) {
  std::string name(global.qualified_name());
  if (name.find("(lambda ") != std::string::npos) name = in_lexical_scope(global.attributes(), name);
  for (std::size_t at = 0; (at = name.find('#', at)) != std::string::npos;)
    name.erase(at, name.find_first_not_of("0123456789abcdef", at + 1) - at);
  return name;
}

Path path_of(Value global) {
  if (is_cut_short(global)) return paths_of(tokens_of(global.name())).front();
  const std::string name = as_dumped(global);
  std::vector<Path> paths = paths_of(tokens_of(name));
  const auto converts = [](const Path& path) { return path.back() == "operator"; };
  const auto conversion = std::find_if(paths.begin(), paths.end(), converts);
  return std::move(conversion != paths.end() ? *conversion : paths.back());
}

}  // namespace

std::size_t callee_length(std::string_view text) {
  Depth depth;
  std::size_t at = 0;
  for (; at < text.size() && text[at] != '\n'; at += token_length(text.substr(at))) {
    // A type may go on with " (*" or " (&"; an argument that starts so is told by its closing bracket.
    const std::string_view rest = text.substr(at);
    const bool is_declarator = rest.starts_with(" (*)") || rest.starts_with(" (&)") ||
                               rest.starts_with(" (&&)") || rest.starts_with(" (* ") ||
                               text.substr(0, at).ends_with("decltype");
    if (depth.is_outside() && rest.starts_with(" (") && !is_declarator) break;
    depth.pass(rest.substr(0, token_length(rest)));
  }
  return at;
}

bool can_name(std::string_view spelled, Value global) {
  if (spelled == global.qualified_name()) return true;
  if (global.attributes().text(Key::special) == "dispatcher") return spelled == global.name();
  const std::string exported = as_dumped(global);
  const Tokens tokens = tokens_of(spelled);
  const bool has_any_scope = global.attributes().has(Key::language) || is_cut_short(global);
  const bool is_conversion = global.attributes().text(Key::special) == "conversion";
  if (!has_any_scope && !is_conversion && are_spelled_alike(spelled, exported))
    return same_arguments(with_uniform_types(tokens), with_uniform_types(tokens_of(exported)));
  const Path wanted = path_of(global);
  return std::ranges::any_of(paths_of(tokens),
                             [&](const Path& path) { return same_path(path, wanted, has_any_scope); });
}

std::vector<std::string> names_in(std::string_view signature) {
  std::vector<std::string> names;
  const Tokens tokens = tokens_of(signature);
  for (Path& path : paths_of(tokens)) names.push_back(path.back() == "~" ? "" : std::move(path.back()));
  // A function that returns a pointer to a function or array has its name inside brackets.
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    if (token == tokens.begin() || token[-1] != "(" ||
        (*token != "*" && *token != "&" && !is_word_character(token->front())))
      continue;
    if (token - tokens.begin() > 1 && token[-2].data() + token[-2].size() == token[-1].data()) continue;
    for (Path& path : paths_of({token, tokens.end()})) names.push_back(std::move(path.back()));
  }
  if (signature.starts_with("(static ")) return {std::string(initializer_name)};
  // The heading of a lambda's body is the name of its type.
  if (names.back().empty() || signature.find("<lambda") != std::string_view::npos)
    names.emplace_back("operator()");
  return names;
}

std::string own_name(Value global) {
  if (global.name().starts_with(initializer_name)) return std::string(initializer_name);
  const std::string name = path_of(global).back();
  return name == "~" ? "" : name;
}

}  // namespace optree::dump
