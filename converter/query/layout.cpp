// Where a type's members lie, and what lies unused between them.
#include "query/layout.h"

#include <unordered_set>

#include "code/naming.h"
#include "names/name_search.h"
#include "optree/spell.h"
#include "query/gather.h"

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
  Reference reference = {};
};

class LayoutSearch {
 public:
  explicit LayoutSearch(const NameQuery& query) : search_(query, "type") {}

  void add(UnitIdentity& identity) {
    QueriedUnit unit(identity);
    std::vector<std::string_view> typedefs;
    for (const Type type : unit.module().types()) {
      const bool is_built_in = !type.name().empty() && !type.location() && !type.wrapped();
      const bool is_eligible = search_.takes_everything()
                                   ? is_declared_type(type) && type.is_record() && !type.wrapped()
                                   : is_declared_type(type) || is_built_in;
      if (!is_eligible || !search_.consider(unit, type)) continue;
      if (typedefs.empty()) typedefs = typedef_names(unit.module());
      Found found{{layout_of(unit.module(), type, typedefs)}, identity.reference(named_type(type))};
      found.typedefs = typedef_chain(unit.module(), type);
      found.trace = {identity.file_id(type.stripped().location().file), found.reference.key()};
      found_.add(joined(found.reference.key(), shape_of(found)), identity.index(),
                 2 * identity.index() + (type.wrapped() ? 0 : 1), [&] { return std::move(found); });
    }
  }

  std::vector<Layout> finish(const Program& program, const Linker& linker) {
    const Meant meant = search_.resolve(linker);
    std::vector<Found> all = found_.take();
    std::erase_if(all, [&](const Found& each) { return !meant.contains(each.reference.key()); });
    const bool has_complete =
        std::any_of(all.begin(), all.end(), [](const Found& each) { return !each.is_incomplete; });
    std::vector<Found> layouts;
    for (Found& each : all) {
      each.id = each.reference.key();
      if (!each.is_incomplete || (!has_complete && layouts.empty())) layouts.push_back(std::move(each));
    }
    return with_units<Layout>(program, std::move(layouts));
  }

 private:
  static std::vector<std::string> typedef_chain(const Module& module, Type type) {
    std::vector<std::string> chain;
    for (Type link = type; link.wrapped(); link = link.wrapped()) {
      if (link.kind() == TypeKind::typedef_type)
        chain.push_back("typedef " + spell(link.wrapped(), qualified_name(link), {.cxx = module.is_cxx()}));
    }
    return chain;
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

Layout layout_of(const Module& module, Type type, std::span<const std::string_view> typedefs) {
  const Spelling spelling{.cxx = module.is_cxx()};
  const Type real = type.stripped();
  Layout layout{keyword_of(real).empty() ? spell(real, "", spelling) : std::string(qualified_name(real)),
                std::string(keyword_of(real)),
                place_of(module, real.location() ? real.location() : type.location()),
                std::string(module.unit().text(Key::source))};
  layout.is_unnamed = !layout.keyword.empty() && layout.name.empty();
  if (layout.is_unnamed) layout.name = typedefs[real.id().index];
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

std::vector<Layout> find_layouts(Project& project, const NameQuery& query) {
  LayoutSearch search(query);
  project.program().for_each_unit([&](UnitIdentity& unit) { search.add(unit); });
  // No symbol has a part in it, and an incomplete type only counts where there is no other.
  return search.finish(project.program(), Linker());
}

std::vector<Layout> find_layouts(std::span<const std::string> paths, const NameQuery& query) {
  Project project(paths);
  return find_layouts(project, query);
}

}  // namespace optree
