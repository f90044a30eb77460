// Where a variable, a field, an enumerator or a type is used.
#include "query/folded_uses.h"
#include "query/use_sites.h"

namespace optree {
namespace {

/// `config.size` is `config::size`. A dot before a colon is in a file's name.
std::string with_scopes(std::string name) {
  const std::size_t start = name.rfind(':') + 1;
  for (std::size_t dot = 0; (dot = name.find('.', start)) != std::string::npos;) name.replace(dot, 1, "::");
  return name;
}

std::vector<UseSite> link(const Program& program, const Linker& linker, const Meant& meant,
                          std::vector<UnlinkedUse> sites) {
  Parties parties(linker);
  std::vector<UnlinkedUse> linked;
  for (UnlinkedUse& site : sites) {
    const std::vector<Linker::Target> targets = linker.targets(site.to);
    const auto target = std::find_if(targets.begin(), targets.end(),
                                     [&](const Linker::Target& each) { return meant.contains(each.id); });
    if (target == targets.end() || linker.is_overridden(site.from)) continue;
    site.user = parties.of(std::move(site.user), site.trace.subject = linker.id_of_own(site.from));
    site.used = parties.of({meant.at(target->id).name}, linker.id_of(site.to));
    linked.push_back(std::move(site));
  }
  merge_linked(linked,
               [](const UnlinkedUse& site) { return joined(joined(site.key, site.user.id), site.used.id); });
  return with_units<UseSite>(program, std::move(linked));
}

}  // namespace

Uses find_uses(Project& project, const NameQuery& query) {
  Program& program = project.program();
  const NameQuery name{with_scopes(query.name), query.each};
  NameSearch values(name, "variable, field, enumerator or type");
  NameSearch types(name, "type");
  FoldedUses folded(program, values.has_wildcard() ? "" : values.last_part());
  Gathering<UnlinkedUse> value_sites;
  Gathering<UnlinkedUse> type_sites;
  const auto add_values = [&](UnitIdentity& identity) {
    QueriedUnit unit(identity);
    UnitUseSites sites(program, identity);
    const std::optional<UnitUseSites::Used> constant = add_value_uses(unit, values, sites);
    for (const FoldedUses::Read& read : folded.add(identity, constant.has_value()))
      sites.add(read.location, read.owner, *constant, static_cast<Accesses>(Access::read),
                UnitUseSites::Reading::source);
    sites.hand_over(value_sites);
  };
  const auto add_types = [&](UnitIdentity& identity) {
    QueriedUnit unit(identity);
    UnitUseSites sites(program, identity);
    add_type_uses(unit, types, sites);
    sites.hand_over(type_sites);
  };
  // A name means a type only if it means nothing else, or if it is a tag, as in `struct job`.
  const bool is_tag = !types.keyword().empty() && name.name.ends_with(' ' + types.last_part());
  const auto add_both = [&](UnitIdentity& identity) {
    is_tag ? void(folded.add(identity, false)) : add_values(identity);
    if (!values.has_candidates() && !values.takes_everything()) add_types(identity);
  };
  const Linker& linker = program.link(add_both, true);
  const bool means_type = is_tag || (!values.has_candidates() && types.has_candidates());
  const Meant meant = (means_type ? types : values).resolve(linker);
  // A unit may have the record without the typedef that the query names.
  if (means_type && program.size() > 1 && types.widen_to_records(meant)) {
    type_sites.take();
    program.for_each_unit(add_types);
  } else if (!means_type && values.widen(linker, meant)) {
    value_sites.take();
    program.for_each_unit(add_values);
  }
  Uses uses{link(program, linker, meant, (means_type ? type_sites : value_sites).take())};
  uses.missing = folded.missing(meant, uses.sites);
  return uses;
}

std::vector<UseSite> find_uses(std::span<const std::string> paths, const NameQuery& query) {
  Project project(paths);
  return find_uses(project, query).sites;
}

}  // namespace optree
