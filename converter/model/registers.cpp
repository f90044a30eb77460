// Edits of inner registers, and the keys of globals.
#include <algorithm>
#include <functional>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "model/edit_check.h"
#include "model/links.h"
#include "model/text.h"
#include "optree/editor.h"

namespace optree {
namespace {

void declare(detail::Node& target, const NewRegister& declaration) {
  target.kind = static_cast<std::uint8_t>(declaration.kind);
  target.is_place =
      declaration.kind != RegisterKind::label_decl && declaration.kind != RegisterKind::function_decl;
  target.name = declaration.name;
  target.type = declaration.type;
  target.attributes = declaration.attributes;
  target.location = declaration.location;
}

}  // namespace

Value Editor::append_register(Op owner, const NewRegister& declaration) {
  const Value added = module_.value({storage_.nodes.size()});
  declare(storage_.nodes.push_back({.is_register = true, .parent = owner.id().index}), declaration);
  detail::link(storage_.nodes, node(owner.id()).first_register, added.id().index);
  return added;
}

Value Editor::add_register(Op owner, const NewRegister& declaration) {
  if (is_checked_) {
    const EditCheck check(storage_, "add a register");
    check.live(owner);
    check.declaration(declaration);
    if (owner == module_.root()) return add_global(declaration);
  }
  return append_register(owner, declaration);
}

Value Editor::add_global(const NewRegister& declaration) {
  if (is_checked_) EditCheck(storage_, "add a global").declaration(declaration);
  const Value added = append_register(module_.root(), declaration);
  std::uint32_t suffix = 1;
  give_key(added, suffix);
  return added;
}

void Editor::redeclare(Value inner_register, const NewRegister& declaration) {
  if (is_checked_) {
    const EditCheck check(storage_, "redeclare a register");
    check.live_register(inner_register);
    check.declaration(declaration);
  }
  declare(node(inner_register.id()), declaration);
}

void Editor::set_attributes(Value inner_register, ListId attributes) {
  if (is_checked_) {
    const EditCheck check(storage_, "set attributes");
    check.live(inner_register);
    check.ids({}, attributes, {});
  }
  node(inner_register.id()).attributes = attributes;
}

void Editor::move_register(Value inner_register, Op owner) {
  if (is_checked_) {
    EditCheck(storage_, "move a register").new_owner(inner_register, owner);
    close_gaps(inner_register.owner(), inner_register);
  }
  const std::uint32_t index = inner_register.id().index;
  detail::unlink(storage_.nodes, node(inner_register.owner().id()).first_register, index);
  storage_.nodes[index].parent = owner.id().index;
  detail::link(storage_.nodes, node(owner.id()).first_register, index);
  if (!is_checked_ || inner_register.is_global() != inner_register.key().empty()) return;
  std::uint32_t suffix = 1;
  inner_register.is_global() ? give_key(inner_register, suffix) : void(storage_.nodes[index].key = {});
}

void Editor::erase_registers(std::span<const Value> inner_registers) {
  std::vector<Op> declarations;
  for (const Value inner_register : inner_registers) {
    EditCheck(storage_, "erase a register").live_register(inner_register);
    for (const Use use : inner_register.uses()) {
      if (is_declaration(use)) declarations.push_back(use.user());
    }
  }
  mark_for_erasing(declarations, inner_registers);
  // One declaration can lie in another, and a register can be listed twice.
  for (const Op declaration : declarations) {
    if (!declaration.parent().is_erased() && !declaration.operands().empty()) remove_marked(declaration);
  }
  std::unordered_set<std::uint32_t> seen;
  for (const Value inner_register : inner_registers) {
    const Op owner = inner_register.owner();
    if (seen.insert(owner.id().index).second) close_gaps(owner);
    if (seen.insert(inner_register.id().index).second)
      detail::unlink(storage_.nodes, node(owner.id()).first_register, inner_register.id().index);
  }
}

// What else a block declares is placed by counting its registers. This discounts those about to go.
void Editor::close_gaps(Op block, Value leaving) {
  if (!block.attributes().has(Key::declares)) return;
  std::vector<std::int64_t> kept = {0};
  for (const Value each : block.registers())
    kept.push_back(kept.back() + (each.is_erased() || each == leaving ? 0 : 1));
  AttributeBuilder entries(*this);
  for (const Attribute entry : block.attributes().items(Key::declares)) {
    const auto position = std::min<std::size_t>(entry.record()[Key::position].number(), kept.size() - 1);
    entries.id(Key::declares,
               AttributeBuilder(*this, entry.record()).number(Key::position, kept[position]).finish());
  }
  node(block.id()).attributes =
      AttributeBuilder(*this, block.attributes()).id(Key::declares, entries.finish_list()).finish();
}

void Editor::set_key(Value global, std::string_view key) {
  if (is_checked_) EditCheck(storage_, "set a key").key(global, key);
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
