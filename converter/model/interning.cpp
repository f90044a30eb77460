// The immutable data of a module: texts, attribute lists, types and locations. Each is stored once.
#include <algorithm>
#include <functional>

#include "optree/editor.h"

namespace optree {
namespace {

std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15;
  return hash ^ (hash >> 32);
}

std::uint32_t hash_type(TypeKind kind, ListId attributes) {
  return mix(static_cast<std::uint64_t>(kind) << 32, attributes.index);
}

bool is_wrapper(TypeKind kind) { return kind == TypeKind::typedef_type || kind == TypeKind::qualified_type; }

}  // namespace

TextId Editor::intern(std::string_view text) {
  const std::uint32_t fresh = storage_.texts.size();
  const std::uint32_t index =
      storage_.text_index.find_or_add(std::hash<std::string_view>()(text), fresh,
                                      [&](std::uint32_t at) { return storage_.texts[at] == text; });
  if (index == fresh) storage_.texts.push_back({storage_.text_arena.copy(text).data(), text.size()});
  return {index};
}

ListId Editor::intern(std::span<const detail::Cell> cells) {
  std::uint64_t hash = 0;
  for (const detail::Cell& cell : cells)
    hash = mix(hash + static_cast<std::uint64_t>(cell.key) * 0x100000001, cell.bits);
  const std::uint32_t fresh = storage_.lists.size();
  const std::uint32_t index = storage_.list_index.find_or_add(hash, fresh, [&](std::uint32_t at) {
    return std::equal(cells.begin(), cells.end(), storage_.lists[at].begin(), storage_.lists[at].end());
  });
  if (index == fresh) storage_.lists.push_back(storage_.cell_arena.copy(cells));
  return {index};
}

// The links are none while what a wrapper wraps is still unknown.
detail::TypeEntry Editor::entry_for(TypeId type, TypeKind kind, ListId attributes) const {
  const Attributes own = module_.attributes(attributes);
  const auto wrapped = own[Key::type].as<TypeId>();
  if (!is_wrapper(kind) || !wrapped) return {kind, attributes, type, type};
  if (wrapped.index >= storage_.types.size()) return {kind, attributes};
  const detail::TypeEntry& inner = storage_.types[wrapped.index];
  const bool only_names = kind == TypeKind::typedef_type && !own.has(Key::align) &&
                          !own.has(Key::attributes) && !own.has(Key::byte_order) &&
                          !own.has(Key::transparent);
  return {kind, attributes, inner.stripped, only_names ? inner.significant : type};
}

TypeId Editor::intern_type(TypeKind kind, ListId attributes) {
  const TypeId fresh{static_cast<std::uint32_t>(storage_.types.size())};
  const TypeId type{
      storage_.type_index.find_or_add(hash_type(kind, attributes), fresh.index, [&](std::uint32_t at) {
        return storage_.types[at].kind == kind && storage_.types[at].attributes == attributes;
      })};
  if (type == fresh) storage_.types.push_back(entry_for(type, kind, attributes));
  return type;
}

TypeId Editor::declare_type(TypeKind kind) {
  const TypeId type{static_cast<std::uint32_t>(storage_.types.size())};
  const TypeId stripped = is_wrapper(kind) ? TypeId() : type;
  storage_.types.push_back({kind, {}, stripped, stripped});
  return type;
}

void Editor::define_type(TypeId type, TypeKind kind, ListId attributes) {
  storage_.types[type.index] = entry_for(type, kind, attributes);
}

void Editor::resolve_types() {
  std::vector<TypeId> chain;
  for (const Type type : module_.types()) {
    Type at = type;
    for (chain.clear(); at && !at.stripped(); at = at.attributes().type(Key::type)) chain.push_back(at.id());
    if (!at) continue;
    std::for_each(chain.rbegin(), chain.rend(), [&](TypeId wrapper) {
      define_type(wrapper, storage_.types[wrapper.index].kind, storage_.types[wrapper.index].attributes);
    });
    const bool has_identity =
        (type.stripped() == type && (type.is_record() || type.is(TypeKind::enumeral_type))) ||
        type.attributes().flag(Key::variable);
    if (has_identity) continue;
    storage_.type_index.find_or_add(hash_type(type.kind(), type.attributes().id()), type.id().index,
                                    [&](std::uint32_t other) {
                                      return storage_.types[other].kind == type.kind() &&
                                             storage_.types[other].attributes == type.attributes().id();
                                    });
  }
}

LocationId Editor::add_location(const Location& location) {
  if (!location) return {};
  // Neighbours often share a location, and an index over all of them would cost more than it saves.
  const std::uint32_t count = storage_.locations.size();
  if (count > 0 && storage_.locations[count - 1] == location) return {count - 1};
  storage_.locations.push_back(location);
  return {count};
}

FileId Editor::add_file(File file) {
  storage_.files.push_back(std::move(file));
  return {static_cast<std::uint32_t>(storage_.files.size() - 1)};
}

MacroId Editor::add_macro(const Macro& macro) {
  storage_.macros.push_back(macro);
  return {static_cast<std::uint32_t>(storage_.macros.size() - 1)};
}

// Builders borrow their buffers from the editor, so that making attributes allocates nothing.
AttributeBuilder::AttributeBuilder(Editor& editor) : editor_(editor) {
  if (editor.spare_buffers_.empty()) return;
  cells_ = std::move(editor.spare_buffers_.back());
  editor.spare_buffers_.pop_back();
}

AttributeBuilder::AttributeBuilder(Editor& editor, Attributes existing) : AttributeBuilder(editor) {
  const auto cells = editor.storage_.list(existing.id());
  cells_.assign(cells.begin(), cells.end());
}

AttributeBuilder::~AttributeBuilder() {
  cells_.clear();
  editor_.spare_buffers_.push_back(std::move(cells_));
}

AttributeBuilder& AttributeBuilder::remove(Key key) {
  std::erase_if(cells_, [&](const detail::Cell& cell) { return cell.key == key; });
  return *this;
}

ListId AttributeBuilder::finish() { return cells_.empty() ? ListId() : finish_record(); }

ListId AttributeBuilder::finish_record() {
  // An insertion sort that lets the later of two equal keys win. The sets are small.
  auto sorted_end = cells_.begin();
  for (const detail::Cell cell : cells_) {
    auto at = sorted_end;
    while (at != cells_.begin() && at[-1].key > cell.key) --at;
    if (at != cells_.begin() && at[-1].key == cell.key) {
      at[-1] = cell;
    } else {
      std::copy_backward(at, sorted_end, sorted_end + 1);
      *at = cell;
      ++sorted_end;
    }
  }
  const ListId list = editor_.intern(std::span(cells_.begin(), sorted_end));
  cells_.clear();
  return list;
}

ListId AttributeBuilder::finish_list() {
  const ListId list = cells_.empty() ? ListId() : editor_.intern(std::span(cells_));
  cells_.clear();
  return list;
}

}  // namespace optree
