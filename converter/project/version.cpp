#include "project/version.h"

#include "code/naming.h"

namespace optree {
namespace {

class VersionHash {
 public:
  explicit VersionHash(UnitIdentity& unit) : unit_(unit) {}

  EntityId of(Function function) {
    add(unit_.reference(function.declaration()).key());
    const std::string_view file =
        function.location() ? unit_.module().file(function.location().file).path : std::string_view();
    walk(
        function.op(), [&](Op op) { return add_operation(op, file), true; }, [&](Op) { add(0U); });
    return hash_;
  }

 private:
  template <typename Part>
  void add(Part part) {
    hash_ = joined(hash_, part);
  }

  void add_operation(Op op, std::string_view file) {
    if (op.is(Kind::debug_begin_stmt)) return;
    add(name_of(op.kind()));
    numbers_.emplace(op.id().index, numbers_.size());
    for (const Value local : op.registers()) {
      numbers_.emplace(local.id().index, numbers_.size());
      add_type(local.type());
    }
    for (const Value operand : op.operands())
      operand.is_global() ? add_global(operand) : add(numbers_[operand.id().index]);
    // `__FILE__` is the path by which this unit came to the file.
    const std::string_view text = op.is(Kind::string_cst) ? op.attributes().text(Key::value) : "";
    if (!text.empty() && text.substr(0, text.size() - 1) == file) return;
    add_type(op.type());
    add_attributes(op.attributes());
  }

  // Macros number reserved names with `__COUNTER__`, which differs from unit to unit.
  void add_global(Value global) {
    const std::string_view name = global.name();
    if (!name.starts_with("__") || global.attributes().flag(Key::builtin))
      return add(unit_.reference(global).symbol ? unit_.reference(global).symbol
                                                : unit_.reference(global).own);
    add(name.substr(0, name.find_last_not_of("0123456789") + 1));
  }

  void add_type(Type type) {
    if (!type) return;
    const Type real = type.stripped();
    add(name_of(real.kind()));
    add(qualified_name(real));
    add(type.has_qualifier(Key::volatile_) ? 1U : 0U);
    if (!real.is(TypeKind::array_type)) add(static_cast<std::uint64_t>(real.size().value_or(0)));
  }

  void add_attributes(Attributes attributes) {
    for (const Attribute attribute : attributes.all()) {
      const KeyInfo& key = info(attribute.key());
      if (attribute.key() == Key::declares || attribute.key() == Key::position) continue;
      add(key.name);
      if (!key.is_list) add_item(key.shape, attribute);
      for (const Attribute item : key.is_list ? attribute.items() : Attribute().items())
        add_item(key.shape, item);
    }
  }

  void add_item(Shape shape, Attribute item) {
    if (shape == Shape::text || shape == Shape::integer) add(item.text());
    if (shape == Shape::number) add(static_cast<std::uint64_t>(item.number()));
    if (shape == Shape::type) add_type(item.type());
    if (shape == Shape::record) add_attributes(item.record());
  }

  UnitIdentity& unit_;
  std::unordered_map<std::uint32_t, std::uint64_t> numbers_;
  EntityId hash_;
};

}  // namespace

EntityId version_of(UnitIdentity& unit, Function function) { return VersionHash(unit).of(function); }

}  // namespace optree
