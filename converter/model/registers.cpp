// Edits of inner registers, and the keys of globals.
#include <algorithm>
#include <functional>
#include <string>
#include <unordered_map>

#include "model/links.h"
#include "model/text.h"
#include "optree/editor.h"

namespace optree {

Value Editor::add_register(Op owner, const NewRegister& declaration) {
  const Value added = module_.value({storage_.nodes.size()});
  storage_.nodes.push_back({.is_register = true, .parent = owner.id().index});
  detail::link(storage_.nodes, node(owner.id()).first_register, added.id().index);
  redeclare(added, declaration);
  return added;
}

Value Editor::add_global(const NewRegister& declaration) {
  const Value added = add_register(module_.root(), declaration);
  std::uint32_t suffix = 1;
  give_key(added, suffix);
  return added;
}

void Editor::redeclare(Value inner_register, const NewRegister& declaration) {
  detail::Node& target = node(inner_register.id());
  target.kind = static_cast<std::uint8_t>(declaration.kind);
  target.is_place =
      declaration.kind != RegisterKind::label_decl && declaration.kind != RegisterKind::function_decl;
  target.name = declaration.name;
  target.type = declaration.type;
  target.attributes = declaration.attributes;
  target.location = declaration.location;
}

void Editor::move_register(Value inner_register, Op owner) {
  const std::uint32_t index = inner_register.id().index;
  detail::unlink(storage_.nodes, node(inner_register.owner().id()).first_register, index);
  storage_.nodes[index].parent = owner.id().index;
  detail::link(storage_.nodes, node(owner.id()).first_register, index);
}

void Editor::set_key(Value global, std::string_view key) {
  node(global.id()).key = intern(key);
  storage_.key_index.find_or_add(std::hash<std::string_view>()(key), global.id().index,
                                 [](std::uint32_t) { return false; });
}

// `suffix` is the first one to try, where 1 stands for none; it is left at the next.
void Editor::give_key(Value global, std::uint32_t& suffix) {
  // A key is a JSON object's key, so it must be UTF-8.
  const std::string bare = '@' + printable(global.name());
  std::string key;
  do {
    key = suffix == 1 ? bare : bare + '.' + std::to_string(suffix);
    ++suffix;
  } while (module_.global(key));
  set_key(global, key);
}

void Editor::assign_keys(std::vector<Value>& globals) {
  std::stable_partition(globals.begin(), globals.end(), [](Value global) {
    const Attributes attributes = global.attributes();
    return attributes.text(Key::linkage) != "none" && !attributes.has(Key::qualified_name);
  });
  std::unordered_map<std::uint32_t, std::uint32_t> suffixes;
  std::vector<std::pair<std::string_view, Value>> by_key;
  by_key.reserve(globals.size());
  for (const Value global : globals) {
    if (global.key().empty())
      give_key(global, suffixes.try_emplace(node(global.id()).name.index, 1).first->second);
    by_key.emplace_back(global.key(), global);
  }
  std::sort(by_key.begin(), by_key.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  globals.clear();
  for (const auto& [key, global] : by_key) move_register(globals.emplace_back(global), module_.root());
}

}  // namespace optree
