#include "query/use_sites.h"

#include "code/naming.h"
#include "query/call_sites.h"

namespace optree {
namespace {

EntityId whole_key(const UnlinkedUse& site) {
  return joined(joined(joined(joined(site.key, site.from.symbol), site.from.own), site.to.symbol),
                site.to.own);
}

}  // namespace

void UnitUseSites::add(const Location& location, Value owner, const Used& used, Accesses accesses,
                       Reading reading) {
  if (accesses == 0 || !program_.has(unit_, owner)) return;
  add(
      location, owner ? unit_.reference(owner) : Reference{{}, unit_.file_id({})},
      [&] { return owner ? display_name(as_written(owner)) : std::string(top_level_asm); }, used, accesses,
      reading);
}

void UnitUseSites::add(const Location& location, Type owner, const Used& used) {
  const auto name = [&] {
    return qualified_name(owner).empty() ? "(unnamed)" : std::string(qualified_name(owner));
  };
  add(location, {{}, unit_.reference(owner).key()}, name, used, static_cast<Accesses>(Access::mention),
      Reading::tree);
}

void UnitUseSites::add(const Location& location, Reference from, const std::function<std::string()>& name,
                       const Used& used, Accesses accesses, Reading reading) {
  for (const Access sort : {Access::read_write, Access::address, Access::mention}) {
    const Accesses part = accesses & static_cast<Accesses>(sort);
    if (part == 0) continue;
    UnlinkedUse site{
        {}, from, used.reference, joined(unit_.place_id(location), static_cast<std::uint64_t>(sort))};
    const auto [known, is_new] = by_key_.try_emplace(whole_key(site), sites_.size());
    if (is_new) {
      static_cast<UseSite&>(site) = {place_of(unit_.module(), location),
                                     {name()},
                                     {},
                                     static_cast<Access>(part),
                                     {},
                                     used.kind,
                                     reading == Reading::assembly,
                                     reading == Reading::source};
      site.trace.file = unit_.file_id(location.file);
      sites_.push_back(std::move(site));
    }
    Access& access = sites_[known->second].access;
    access = static_cast<Access>(static_cast<Accesses>(access) | part);
  }
}

void UnitUseSites::hand_over(Gathering<UnlinkedUse>& all) {
  for (UnlinkedUse& site : sites_) {
    site.key = joined(site.key, static_cast<std::uint64_t>(site.access));
    all.add(whole_key(site), unit_.index(), unit_.index(), [&] { return std::move(site); });
  }
}

}  // namespace optree
