#include "project/catalog.h"

#include <algorithm>

#include "code/naming.h"

namespace optree {
namespace {

/// An entity as the first unit that has this reference to it knows it.
struct Sighting {
  std::size_t unit = SIZE_MAX;
  Entity entity;
  bool is_alias = false;
};

class Catalog {
 public:
  explicit Catalog(Program& program) : program_(program) {}

  void add(UnitIdentity& unit) {
    const Module& module = unit.module();
    const std::vector<bool> is_local = local_types(module);
    const std::vector<std::string_view> typedefs = typedef_names(module);
    const std::scoped_lock held(lock_);
    for (const Value global : module.globals()) {
      if (!global.attributes().is(Linkage::none) && program_.has(unit, global)) add_global(unit, global);
    }
    for (const Type type : module.types()) {
      if (is_declared_type(type) && !is_local[type.id().index])
        add_type(
            unit, type,
            std::string(qualified_name(type).empty() ? typedefs[type.id().index] : qualified_name(type)));
    }
  }

  std::vector<Entity> finish(const Linker& linker) {
    std::map<EntityId, Entity> entities;
    for (auto& [key, sighting] : sightings_) {
      const Reference reference = key.first;
      if (!sighting.is_alias && linker.is_overridden(reference)) continue;
      for (const Linker::Target& target : linker.targets(reference))
        merge(entities[target.id], sighting, target);
    }
    std::vector<Entity> list;
    for (auto& [id, entity] : entities) {
      std::sort(entity.symbols.begin(), entity.symbols.end());
      entity.symbols.erase(std::unique(entity.symbols.begin(), entity.symbols.end()), entity.symbols.end());
      list.push_back(std::move(entity));
    }
    return list;
  }

 private:
  template <typename Describe>
  Sighting& sight(UnitIdentity& unit, Reference reference, std::string_view name, Describe describe) {
    Sighting& sighting = sightings_[{reference, joined({}, name)}];
    if (unit.index() >= sighting.unit) return sighting;
    sighting.unit = unit.index();
    std::vector<std::string> symbols = std::move(sighting.entity.symbols);
    (sighting.entity = describe()).symbols = std::move(symbols);
    return sighting;
  }

  void add_global(UnitIdentity& unit, Value global) {
    const Value written = as_written(global);
    Sighting& sighting = sight(unit, unit.reference(written), written.name(), [&] {
      Entity entity{{},
                    written.is(RegisterKind::function_decl) ? EntityKind::function : EntityKind::variable,
                    display_name(written),
                    place_of(unit.module(), written.location())};
      if (unit.strength(written) != Strength::declared)
        entity.definition = place_of(unit.module(), unit.defined_at(written));
      return entity;
    });
    sighting.is_alias = static_cast<bool>(unit.alias_target(written));
    const std::string_view symbol = link_name(unit.module(), global);
    std::vector<std::string>& symbols = sighting.entity.symbols;
    if (!symbol.empty() && std::find(symbols.begin(), symbols.end(), symbol) == symbols.end())
      symbols.emplace_back(symbol);
  }

  void add_type(UnitIdentity& unit, Type type, const std::string& name) {
    const auto add = [&](Reference reference, EntityKind kind, const Location& location, auto name_it) {
      sight(unit, reference, "", [&] {
        const SourcePlace place = place_of(unit.module(), location ? location : type.location());
        return Entity{{}, kind, name_it(), place, reference.own ? std::optional(place) : std::nullopt};
      });
    };
    const Reference reference = unit.reference(type);
    add(reference.own ? Reference{{}, reference.own} : reference, EntityKind::type, {}, [&] { return name; });
    for (const Field field : type.wrapped() ? std::vector<Field>() : fields_of(type)) {
      if (!field.name().empty())
        add({{}, unit.id_of(field)}, EntityKind::field, field.location(),
            [&] { return name + "::" + std::string(field.name()); });
    }
    for (const Attribute item : type.attributes().items(Key::enumerators)) {
      const std::string_view own = item.record().text(Key::name);
      add({{}, unit.id_of(type, own)}, EntityKind::enumerator, item.record()[Key::loc].location(),
          [&] { return qualified_enumerator(type, own); });
    }
  }

  /// The definition names the entity, and a declaration of that name places it.
  static void merge(Entity& entity, const Sighting& sighting, const Linker::Target& target) {
    const Entity& seen = sighting.entity;
    if (!entity.id) {
      entity = {target.id, seen.kind, seen.name, seen.place, seen.definition};
      if (target.body != nullptr)
        entity = {target.id, target.body->kind, target.body->name, target.body->place, target.body->place};
    }
    if (!seen.definition && seen.name == entity.name && seen.kind != EntityKind::type)
      entity.place = seen.place;
    entity.symbols.insert(entity.symbols.end(), seen.symbols.begin(), seen.symbols.end());
  }

  Program& program_;
  std::mutex lock_;
  std::map<std::pair<Reference, EntityId>, Sighting> sightings_;
};

}  // namespace

std::vector<Entity> list_entities(Program& program) {
  Catalog catalog(program);
  return catalog.finish(program.link([&](UnitIdentity& unit) { catalog.add(unit); }, true));
}

}  // namespace optree
