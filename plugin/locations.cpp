#include "locations.h"

namespace optree::plugin {
namespace {

location_t without_extras(location_t location) {
  return IS_ADHOC_LOC(location) ? get_location_from_adhoc_loc(line_table, location) : location;
}

/// Null for a location that is not in a macro's expansion.
const line_map_macro* macro_map_of(location_t location) {
  if (location < LINEMAPS_MACRO_LOWEST_LOCATION(line_table)) return nullptr;
  return linemap_check_macro(linemap_lookup(line_table, location));
}

/// Grows the table as GCC's own grows.
template <typename Entry>
Entry& entry_at(std::vector<Entry>& table, std::size_t index) {
  if (index >= table.size()) table.resize(index + 1);
  return table[index];
}

}  // namespace

FileId Locations::file_of(const line_map_ordinary* map) {
  FileId& file = entry_at(file_by_map_, map - LINEMAPS_ORDINARY_MAP_AT(line_table, 0));
  if (!file) {
    const bool is_system = map->sysp != 0;
    const auto [entry, is_new] = file_by_path_.try_emplace({map->to_file, is_system});
    if (is_new) entry->second = editor_.add_file({remap_debug_filename(map->to_file), is_system});
    file = entry->second;
  }
  return file;
}

Locations::Resolved Locations::resolve(location_t location) {
  location = without_extras(location);
  if (location < RESERVED_LOCATION_COUNT) return {};
  if (const line_map_macro* map = macro_map_of(location)) return expansion_of(map).outermost;
  const line_map_ordinary* map = linemap_check_ordinary(linemap_lookup(line_table, location));
  if (map == nullptr || map->to_file == nullptr) return {};
  return {file_of(map), {SOURCE_LINE(map, location), SOURCE_COLUMN(map, location)}};
}

Locations::Expansion Locations::expansion_of(const line_map_macro* map) {
  const std::size_t index = map - LINEMAPS_MACRO_MAP_AT(line_table, 0);
  if (const Expansion& known = entry_at(expansion_by_map_, index); known.chain) return known;
  return with_enough_stack([&] {
    // The macro may have been redefined since, so its place is taken from the first token of this expansion.
    const location_t first_token =
        map->n_tokens > 0 ? without_extras(map->macro_locations[1]) : UNKNOWN_LOCATION;
    const TextId name = editor_.intern(linemap_map_get_macro_name(map));
    auto& [known_name, definition] = definitions_[first_token];
    if (std::exchange(known_name, name) != name)
      definition = macro_map_of(first_token) ? LocationId() : point(first_token);
    const Macro macro{name, definition, chain_of(without_extras(expansion_point(map)))};
    const Expansion expansion{resolve(expansion_point(map)), intern(macro)};
    return expansion_by_map_[index] = expansion;
  });
}

MacroId Locations::intern(const Macro& macro) {
  const auto macros = editor_.module().macros();
  const std::uint32_t hash =
      ((macro.name.index * 0x9e3779b97f4a7c15 + macro.parent.index) * 0x9e3779b97f4a7c15) >> 32;
  const std::uint32_t index = macro_index_.find_or_add(hash, macros.size(), [&](std::uint32_t at) {
    return macros[at].name == macro.name && macros[at].parent == macro.parent &&
           macros[at].definition == macro.definition;
  });
  return index == macros.size() ? editor_.add_macro(macro) : MacroId{index};
}

// In OUTER(INNER), INNER is expanded first and by itself. A token of it that OUTER passes on came through
// both.
MacroId Locations::chain_of(location_t location) {
  MacroId chain;
  while (const line_map_macro* map = macro_map_of(location)) {
    const MacroId own = expansion_of(map).chain;
    chain = chain ? extend(chain, own) : own;
    location = without_extras(map->macro_locations[2 * (location - MAP_START_LOCATION(map))]);
  }
  return chain;
}

/// `outer`, followed by the links of `inner` that it does not have yet.
MacroId Locations::extend(MacroId outer, MacroId inner) {
  if (!inner) return outer;
  Macro link = editor_.module().macro(inner);
  for (MacroId at = outer; at; at = editor_.module().macro(at).parent) {
    if (editor_.module().macro(at).name == link.name) return outer;
  }
  link.parent = with_enough_stack([&] { return extend(outer, link.parent); });
  return intern(link);
}

Location Locations::caret(location_t location) {
  const Resolved resolved = resolve(location);
  if (!resolved.file) return {};
  return {.file = resolved.file, .caret = resolved.point, .macro = chain_of(without_extras(location))};
}

LocationId Locations::point(location_t location) { return editor_.add_location(caret(location)); }

Location Locations::expand(location_t location) {
  Location expanded = caret(location);
  if (!expanded) return expanded;
  const source_range range = get_range_from_loc(line_table, location);
  if (range.m_start == range.m_finish) return expanded;
  const Resolved start = resolve(range.m_start);
  const Resolved finish = resolve(range.m_finish);
  const bool is_only_caret = start.point == expanded.caret && finish.point == expanded.caret;
  if (start.file == expanded.file && finish.file == expanded.file && !is_only_caret) {
    expanded.start = start.point;
    expanded.finish = finish.point;
  }
  return expanded;
}

}  // namespace optree::plugin
