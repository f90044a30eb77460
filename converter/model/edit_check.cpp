#include "model/edit_check.h"

#include "model/ranks.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

std::string describe(const detail::Storage& storage, Op op) {
  const Location location = op.nearest_location();
  std::string text(name_of(op.kind()));
  if (!location) return text;
  return text + " at " + printable(storage.files[location.file.index].path) + ':' +
         std::to_string(location.caret.line) + ':' + std::to_string(location.caret.column);
}

std::string describe(const detail::Storage& storage, Value value) {
  if (!value.is_register()) return "the result of " + describe(storage, value.producer());
  return std::string(name_of(value.register_kind())) + ' ' + in_quotes(value.name());
}

}  // namespace

void EditCheck::refuse(const std::string& cause) const {
  throw Error("cannot " + std::string(action_) + ": " + cause);
}

void EditCheck::refuse_used(Use use) const {
  refuse(describe(storage_, use.user()) + " still uses " + describe(storage_, use.value()));
}

template <typename Handle>
void EditCheck::live(Handle handle, std::string_view noun) const {
  if (!handle) refuse(std::string(noun) + " is null");
  if (!handle.belongs_to(&storage_) || handle.id().index >= storage_.nodes.size())
    refuse(std::string(noun) + " is of another module");
  if (handle.is_erased()) refuse(std::string(noun) + " has been erased");
}

void EditCheck::live(Op op) const {
  live(op, "the operation");
  if (storage_.nodes[op.id().index].is_register) refuse("the operation is a register");
}

void EditCheck::live(Value value) const {
  live(value, "the value");
  if (!value.is_register() && !value.type()) refuse(describe(storage_, value.producer()) + " has no result");
}

void EditCheck::live_register(Value value) const {
  live(value);
  if (!value.is_register()) refuse(describe(storage_, value) + " is not a register");
}

void EditCheck::siblings(Op first, Op last) const {
  live(first);
  if (!first.parent()) refuse("the module itself lies in no body");
  if (first == last && last.belongs_to(&storage_)) return;
  live(last);
  const Ranks ranks(storage_);
  if (first.parent() != last.parent() || ranks[first].enter > ranks[last].enter)
    refuse(describe(storage_, last) + " is not a later sibling of " + describe(storage_, first));
}

void EditCheck::position(Position position) const {
  live(position.parent, "the position's parent");
  if (info(position.parent.kind()).body == Body::none)
    refuse(describe(storage_, position.parent) + " has no body");
  if (!position.next) return;
  live(position.next, "the operation after the position");
  if (position.next.parent() != position.parent)
    refuse(describe(storage_, position.next) + " is not in the body of " +
           describe(storage_, position.parent));
}

void EditCheck::ids(TypeId type, ListId attributes, LocationId location) const {
  if (type && type.index >= storage_.types.size()) refuse("the type is of another module");
  if (attributes && attributes.index >= storage_.lists.size()) refuse("the attributes are of another module");
  if (location && location.index >= storage_.locations.size()) refuse("the location is of another module");
}

void EditCheck::declaration(const NewRegister& declaration) const {
  ids(declaration.type, declaration.attributes, declaration.location);
  if (declaration.name && declaration.name.index >= storage_.texts.size())
    refuse("the name is of another module");
}

void EditCheck::key(Value global, std::string_view key) const {
  live_register(global);
  if (!global.is_global()) refuse(describe(storage_, global) + " is not a global");
  if (!key.starts_with('@') || !is_utf8(key)) refuse(in_quotes(key) + " is not UTF-8 that begins with @");
  const ValueId holder{storage_.global_with_key(key)};
  if (holder && holder != global.id()) refuse("another global has the key " + in_quotes(key));
}

void EditCheck::operand(Value value, Position position) const {
  live(value);
  if (value.is_global()) return;
  const Ranks ranks(storage_);
  if (ranks.is_visible(value, ranks.gap(position))) return;
  refuse(describe(storage_, value) + " is not visible " +
         (position.next ? "before " + describe(storage_, position.next)
                        : "at the end of " + describe(storage_, position.parent)));
}

void EditCheck::move(Op first, Op last, Position target) const {
  const Ranks ranks(storage_);
  const Ranks::Gap gap = ranks.gap(target);
  if (ranks[first].enter < gap.rank && gap.rank <= ranks[last].leave)
    refuse("the position lies in what is moved, " + describe(storage_, first));
  for (Op top = first; top != last.next(); top = top.next()) {
    for (const Op op : top.subtree()) {
      for (const Value value : op.operands()) {
        if (value && !ranks.is_among(value.owner(), first, last)) operand(value, target);
      }
    }
    if (!top.result()) continue;
    for (const Use use : top.result().uses()) {
      const detail::Rank& user = ranks[use.user()];
      const bool follows = gap.rank <= user.enter && user.enter < ranks[target.parent].leave &&
                           user.definition == gap.definition;
      if (!follows && !ranks.is_among(use.user(), first, last))
        refuse(describe(storage_, use.user()) + " would no longer see " + describe(storage_, top.result()));
    }
  }
}

void EditCheck::new_owner(Value inner_register, Op owner) const {
  live_register(inner_register);
  live(owner);
  if (!owner.parent()) return;
  const Ranks ranks(storage_);
  for (const Use use : inner_register.uses()) {
    if (use.user() == owner || !ranks.is_among(use.user(), owner, owner))
      refuse(describe(storage_, use.user()) + " would no longer see " + describe(storage_, inner_register));
  }
}

}  // namespace optree
