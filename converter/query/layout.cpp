// Where a type's members lie, and what lies unused between them.
#include "query/layout.h"

#include <unordered_set>

#include "optree/spell.h"
#include "query/gather.h"
#include "query/name_search.h"

namespace optree {
namespace {

std::int64_t end_of(const Member& member) {
  return *member.offset + member.width.value_or(member.size.value_or(0));
}

/// Sets the holes, and returns where the last used bit ends.
std::int64_t mark_holes(std::vector<Member>& members, std::int64_t start) {
  std::int64_t end = start;
  Member* previous = nullptr;
  for (Member& member : members) {
    if (!member.offset) break;
    if (previous != nullptr && *member.offset > end) previous->hole = *member.offset - end;
    end = std::max(end, end_of(member));
    previous = &member;
  }
  return end;
}

class MemberLister {
 public:
  explicit MemberLister(const Module& module) : spelling_{.cxx = module.is_cxx()} {}

  std::vector<Member> members_of(Type record, std::optional<std::int64_t> start, std::size_t depth = 0) {
    std::vector<Member> members;
    add_bases(members, record, start);
    for (const Attribute item : record.fields()) {
      const Attributes field = item.record();
      // An unnamed bit-field only asks for a hole.
      if (field.flag(Key::base) || (field.has(Key::width) && !field.has(Key::name))) continue;
      Member& member = members.emplace_back(describe(field, start));
      member.width = field.number(Key::width);
      member.size = field.has(Key::size) ? field.number(Key::size) : field.type(Key::type).size();
      expand(member, field.type(Key::type), depth);
    }
    if (record.layout().has(Key::bases)) {
      std::stable_sort(members.begin(), members.end(),
                       [](const Member& a, const Member& b) { return a.offset < b.offset; });
    }
    return members;
  }

 private:
  Member describe(Attributes part, std::optional<std::int64_t> start) const {
    const std::string name(part.text(Key::name));
    Member member{name, spell(part.type(Key::type), "", spelling_),
                  spell(part.type(Key::type), name, spelling_)};
    if (start && part.has(Key::offset)) member.offset = *start + part[Key::offset].number();
    return member;
  }

  /// A base takes the room of its field. One without a field is empty, or shares the vtable pointer.
  void add_bases(std::vector<Member>& members, Type record, std::optional<std::int64_t> start) const {
    for (const Attribute item : record.layout().items(Key::bases)) {
      const Attributes base = item.record();
      Member& member = members.emplace_back(describe(base, start));
      member.is_base = true;
      member.is_virtual = base.flag(Key::virtual_);
      member.size = 0;
      for (const Attribute each : record.fields()) {
        const Attributes field = each.record();
        if (field.flag(Key::base) && field.type(Key::type).stripped() == base.type(Key::type).stripped() &&
            field.number(Key::offset) == base.number(Key::offset))
          member.size = field.has(Key::size) ? field.number(Key::size) : field.type(Key::type).size();
      }
    }
  }

  // Only once for each type, since `struct { struct {...} a, b; } a, b;` doubles at each level.
  void expand(Member& member, Type type, std::size_t depth) {
    constexpr std::size_t deepest = 40;
    while (type.kind() == TypeKind::qualified_type) type = type.wrapped();
    if (!type.is_record() || !type.name().empty() || !is_declared_type(type) || depth == deepest ||
        !expanded_.insert(type.id().index).second)
      return;
    member.type = keyword_of(type);
    member.members = members_of(type, member.offset, depth + 1);
    if (member.offset) mark_holes(member.members, *member.offset);
  }

  Spelling spelling_;
  std::unordered_set<std::uint32_t> expanded_;
};

void append_shape(std::string& key, const std::vector<Member>& members) {
  for (const Member& member : members) {
    key += member.declaration + ' ' + std::to_string(member.offset.value_or(-1)) + ' ' +
           std::to_string(member.width.value_or(member.size.value_or(-1))) + ';';
    append_shape(key, member.members);
  }
}

struct Found : Traced<Layout> {
  std::string identity;
};

class LayoutSearch {
 public:
  explicit LayoutSearch(const NameQuery& query) : search_(query, "type") {}

  void add(QueriedUnit& unit, std::size_t index) {
    for (const Type type : unit.module().types()) {
      const bool is_built_in = !type.name().empty() && !type.location() && !type.wrapped();
      if (search_.takes_everything() ? !is_declared_type(type) || !type.is_record() || type.wrapped()
                                     : !(is_declared_type(type) || is_built_in) || !has_keyword(type))
        continue;
      const std::string usual = is_built_in ? spell(type) : "";
      Fit fit = is_built_in ? search_.fit({usual, usual}) : search_.fit({type.name(), qualified_name(type)});
      if (fit == Fit::none) fit = search_.written().fit(unit, type);
      if (fit != Fit::none) offer(unit, index, type, fit);
    }
  }

  std::vector<Layout> finish() {
    const Meant meant = search_.resolve();
    std::vector<Found> all = found_.take();
    std::erase_if(all, [&](const Found& each) { return !meant.contains(each.identity); });
    const bool has_complete =
        std::any_of(all.begin(), all.end(), [](const Found& each) { return !each.is_incomplete; });
    std::vector<Found> layouts;
    for (Found& each : all) {
      if (!each.is_incomplete || (!has_complete && layouts.empty())) layouts.push_back(std::move(each));
    }
    return with_units<Layout>(std::move(layouts));
  }

 private:
  bool has_keyword(Type type) const {
    const std::string_view keyword = search_.keyword();
    return keyword.empty() || keyword == keyword_of(type) ||
           (type.kind() == TypeKind::record_type && (keyword == "struct" || keyword == "class"));
  }

  void offer(QueriedUnit& unit, std::size_t index, Type type, Fit fit) {
    const Module& module = unit.module();
    Found found{{layout_of(module, type)}};
    // `typedef struct node node` gives one type two equal names.
    const Type named = type.is_record() || type.is(TypeKind::enumeral_type) ? type.stripped() : type;
    found.identity = found.is_incomplete ? "" : identity_of(module, named);
    const std::string label =
        module.is_cxx() || type.wrapped() ? std::string(qualified_name(type)) : spell(type);
    search_.offer({{label, found.identity},
                   place_of(module, type.location()),
                   found.is_incomplete ? std::min(fit, Fit::last_resort) : fit,
                   !found.is_incomplete});
    std::string key = found.identity + '\n' + shape_of(found);
    found.origin = unit.origin(found.name + '\n' + found.place.text(), key);
    found_.add(std::move(key), 2 * index + (type.wrapped() ? 0 : 1), std::move(found));
  }

  NameSearch search_;
  Gathering<Found> found_;
};

}  // namespace

std::string shape_of(const Layout& layout) {
  std::string key = std::to_string(layout.size.value_or(-1)) + ' ' + std::to_string(layout.align) + ' ';
  append_shape(key, layout.members);
  for (const Enumerator& enumerator : layout.enumerators)
    key += enumerator.name + '=' + enumerator.value + ';';
  return key;
}

Layout layout_of(const Module& module, Type type) {
  const Spelling spelling{.cxx = module.is_cxx()};
  const Type real = type.stripped();
  Layout layout{keyword_of(real).empty() ? spell(real, "", spelling) : std::string(qualified_name(real)),
                std::string(keyword_of(real)),
                place_of(module, real.location() ? real.location() : type.location()),
                std::string(module.unit().text(Key::source))};
  for (Type link = type; link.wrapped(); link = link.wrapped()) {
    if (link.kind() == TypeKind::typedef_type)
      layout.typedefs.push_back("typedef " + spell(link.wrapped(), qualified_name(link), spelling));
  }
  layout.size = type.size();
  layout.align = type.align();
  layout.is_incomplete = real.attributes().flag(Key::incomplete);
  layout.is_packed = real.attributes().flag(Key::is_packed);
  for (const Attribute item : real.attributes().items(Key::enumerators)) {
    layout.enumerators.push_back(
        {std::string(item.record().text(Key::name)), std::string(item.record().text(Key::value))});
  }
  if (!real.is_record()) return layout;
  layout.members = MemberLister(module).members_of(real, 0);
  const std::int64_t end = mark_holes(layout.members, 0);
  layout.padding = std::max<std::int64_t>(layout.size.value_or(0) - end, 0);
  return layout;
}

std::vector<Layout> find_layouts(std::span<const std::string> paths, const NameQuery& query) {
  LayoutSearch search(query);
  for_each_unit(paths, [&](QueriedUnit& unit, std::size_t index) { search.add(unit, index); });
  return search.finish();
}

}  // namespace optree
