#include "optree/access.h"

#include <algorithm>

#include "optree/stack.h"
#include "optree/views.h"

namespace optree {
namespace {

constexpr auto reads = static_cast<Accesses>(Access::read);
constexpr auto writes = static_cast<Accesses>(Access::write);
constexpr auto escapes = static_cast<Accesses>(Access::address);

/// What one of GCC's `__atomic` or `__sync` built-ins does through its pointer argument number `index`.
Accesses accesses_by_atomic(std::string_view name, std::size_t index) {
  const auto is = [&](std::string_view verb) { return name.substr(name.find('_', 2) + 1).starts_with(verb); };
  if (is("is_lock_free") || is("always_lock_free")) return escapes;
  // The forms for objects of any size take the size first, and each value by its address.
  const bool is_generic = name.ends_with("_load") || name.ends_with("_store") || name.ends_with("_exchange");
  if (is_generic) --index;
  if (index == 0)
    return is("load") ? reads : is("store") || is("clear") || is("lock_release") ? writes : reads | writes;
  if (index == 1 && is("compare_exchange")) return reads | writes;
  if (!is_generic) return escapes;
  return is("load") || (is("exchange") && index == 2) ? writes : reads;
}

/// What a method of `std::atomic` or `std::atomic_flag` does to its object.
Accesses accesses_by_atomic_method(Value method) {
  const std::string_view name = method.name();
  if (name == "is_lock_free" || name.starts_with("notify_")) return escapes;
  if (name == "store" || name == "operator=" || name == "clear") return writes;
  const bool only_reads =
      name == "load" || name == "test" || name == "wait" || method.attributes().is(Special::conversion);
  return only_reads ? reads : reads | writes;
}

/// Most calls may do anything with an address, but a constructor and an atomic operation do one thing.
Accesses accesses_by_call(Call call, std::size_t operand) {
  const Value function = call.function();
  if (!function || operand < call.first_argument()) return escapes;
  const std::size_t index = operand - call.first_argument();
  if (index == 0 && function.attributes().is(Special::constructor)) return writes;
  const std::string_view qualified = function.qualified_name();
  if (index == 0 && function.type().is(TypeKind::method_type) &&
      !function.attributes().is(Special::destructor) &&
      (qualified.starts_with("std::atomic<") || qualified.starts_with("std::atomic_flag::") ||
       qualified.starts_with("std::__atomic_base<")))
    return accesses_by_atomic_method(function);
  const std::string_view name = function.name();
  const bool is_atomic = function.attributes().flag(Key::builtin) &&
                         (name.starts_with("__atomic_") || name.starts_with("__sync_"));
  return is_atomic ? accesses_by_atomic(name, index) : escapes;
}

/// The macros of <stdatomic.h> put their argument into a variable, so as to evaluate it once.
bool is_atomics_pointer(Op op) {
  return op.is(Kind::decl_expr) && op.operand(0) && op.operand(0).is_register() &&
         op.operand(0).name().starts_with("__atomic_") && op.operand(0).name().ends_with("_ptr");
}

/// In `t += f()`, GCC keeps the address in a register and loads it again for the store.
Accesses accesses_at(Value pointer, bool follows_registers) {
  Accesses all = pointer.uses().empty() ? escapes : 0;
  for (const Use use : pointer.uses()) {
    const Op user = use.user();
    const bool stays_pointer = user.result() && user.type().is_pointer() &&
                               (info(user.kind()).rule == Rule::conversion ||
                                user.is(Kind::pointer_plus_expr) || user.is(Kind::save_expr));
    if (use.index() == 0 && info(user.kind()).rule == Rule::dereference) {
      all |= accesses_of(user.result());
    } else if (use.index() == 0 && stays_pointer) {
      all |= with_enough_stack([&] { return accesses_at(user.result(), follows_registers); });
    } else if (follows_registers && is_atomics_pointer(user)) {
      for (const Use again : user.operand(0).uses()) {
        // The macros also name it in a `typeof`, which evaluates nothing.
        if (again.user().is(Kind::load) && !again.user().result().uses().empty())
          all |= accesses_at(again.user().result(), false);
      }
    } else if (const Call call{user}) {
      all |= accesses_by_call(call, use.index());
    } else {
      all |= escapes;
    }
    if (!follows_registers || !user.is(Kind::save_expr) || !user.operand(1)) continue;
    for (const Use again : user.operand(1).uses()) {
      if (again.user().is(Kind::load)) all |= accesses_at(again.user().result(), false);
    }
  }
  return all;
}

Accesses accesses_by_asm(Op statement, std::size_t operand) {
  const auto outputs = statement.attributes().items(Key::outputs);
  if (operand >= outputs.size()) return reads;
  return outputs[operand].record().text(Key::constraint).find('+') != std::string_view::npos ? reads | writes
                                                                                             : writes;
}

Accesses accesses_by_clause(Op clause) {
  const std::string_view name = clause.attributes().text(Key::clause);
  if (name == "private" || name == "shared") return 0;
  if (name == "firstprivate" || name == "copyin") return reads;
  if (name == "lastprivate") return writes;
  return name.ends_with("reduction") || name == "linear" ? reads | writes : escapes;
}

/// The value that a `yield` passes its operand on as, if that is still a place.
Value yielded_place(Op yield) {
  const Op owner = info(yield.parent().kind()).body == Body::role ? yield.parent().parent() : yield.parent();
  return !owner.is(Kind::target_expr) && owner.result() && owner.result().is_place() ? owner.result()
                                                                                     : Value();
}

/// The bits of a range that survive the mask which GCC puts after it, with the least significant as bit 0.
std::uint64_t mask_after(Op range) {
  for (Op op = range; op.result() && op.result().has_one_use();) {
    op = op.result().uses().front().user();
    if (op.is(Kind::bit_and_expr)) {
      const IntegerConstant mask(op.operand(1));
      if (mask) return mask.value<std::uint64_t>().value_or(mask.value().value_or(-1));
    }
    if (!op.is(Kind::load) && !op.is(Kind::bit_xor_expr) && info(op.kind()).rule != Rule::conversion) break;
  }
  return UINT64_MAX;
}

struct BitRange {
  std::int64_t offset;
  std::int64_t size;
  std::uint64_t mask;
  bool is_big_endian;

  /// How many of these bits of the object are looked at.
  std::int64_t count(std::int64_t first, std::int64_t length) const {
    constexpr std::int64_t mask_bits = 64;
    const std::int64_t begin = std::max(first, offset) - offset;
    const std::int64_t end = std::min(first + length, offset + size) - offset;
    if (size > mask_bits) return std::max<std::int64_t>(end - begin, 0);
    std::int64_t found = 0;
    for (std::int64_t bit = begin; bit < end; ++bit)
      found += mask >> (is_big_endian ? size - 1 - bit : bit) & 1;
    return found;
  }
};

void visit_fields(Type type, std::int64_t start, const BitRange& range,
                  const std::function<void(Field)>& visit) {
  for (; type.is(TypeKind::array_type); type = type.element()) {
    const std::int64_t stride = type.element().size().value_or(0);
    if (stride > 0 && range.offset > start) start += (range.offset - start) / stride * stride;
  }
  for (std::size_t index = 0; index < type.fields().size(); ++index) {
    const Attributes field = type.fields()[index].record();
    const Type field_type = field.type(Key::type);
    const std::int64_t first = start + field[Key::offset].number();
    const std::int64_t length = field.number(Key::width).value_or(field_type.size().value_or(0));
    const std::int64_t seen = range.count(first, length);
    // A union's other members lie at the same bits, but the mask was not cut to fit them.
    const bool is_other_member = type.is(TypeKind::union_type) && !field_type.is_aggregate() &&
                                 (seen != length || seen != range.count(range.offset, range.size));
    if (seen == 0 || is_other_member) continue;
    visit({type, index});
    if (field_type.is_aggregate()) with_enough_stack([&] { visit_fields(field_type, first, range, visit); });
  }
}

}  // namespace

Accesses accesses_of_address(Value pointer) { return accesses_at(pointer, true); }

Accesses accesses_through(Op user, std::size_t operand) {
  if (!user.operand(operand).is_place()) return reads;
  switch (user.kind()) {
    case Kind::addr_expr: return accesses_of_address(user.result());
    // Whoever names a reference means the object that it refers to.
    case Kind::load:
      return user.type().is(TypeKind::reference_type) ? accesses_of_address(user.result()) : reads;
    case Kind::asm_expr: return accesses_by_asm(user, operand);
    case Kind::omp_clause: return accesses_by_clause(user);
    case Kind::var_decl:
    case Kind::cleanup_stmt: return 0;
    case Kind::aggr_init_expr: return operand == 1 ? writes : reads;
    case Kind::yield: return yielded_place(user) ? accesses_of(yielded_place(user)) : reads;
    default: break;
  }
  if (operand != 0) return reads;
  if (user.is(Kind::decl_expr)) return user.operand(1) ? writes : 0;
  if (const Store store{user}) {
    const Op source = store.value() ? store.value().producer() : Op();
    return source && source.attributes().flag(Key::clobber) ? 0 : writes;
  }
  if (user.is(Kind::vec_init_expr)) return writes;
  if (info(user.kind()).rule == Rule::step) return reads | writes;
  const bool gives_part =
      info(user.kind()).effect == Effect::pure && user.result() && user.result().is_place();
  return gives_part ? accesses_of(user.result()) : reads;
}

Accesses accesses_of(Value value) {
  // The statement `device->status;` reads a volatile record, although nothing takes the value.
  const bool is_discarded = value.uses().empty() && !value.is_register() && value.is_place() &&
                            value.type().has_qualifier(Key::volatile_);
  Accesses all = is_discarded ? reads : 0;
  for (const Use use : value.uses())
    all |= with_enough_stack([&] { return accesses_through(use.user(), use.index()); });
  return all;
}

void for_each_field_in_range(const Module& module, Op range, const std::function<void(Field)>& visit) {
  const bool is_big_endian = module.unit()[Key::target].record().is(ByteOrder::big);
  const Attributes attributes = range.attributes();
  visit_fields(
      range.operand(0).type(), 0,
      {attributes[Key::offset].number(), attributes[Key::size].number(), mask_after(range), is_big_endian},
      visit);
}

}  // namespace optree
