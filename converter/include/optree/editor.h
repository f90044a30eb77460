// The only way to change a module. It keeps links and use lists right, and every operand visible to its
// user. An edit that cannot is refused: it throws Error and changes nothing. verify() checks the rest.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "optree/module.h"

namespace optree {

/// A gap in a body: before `next`, or at the end of `parent` if `next` is null.
struct Position {
  Op parent;
  Op next;

  static Position before(Op op) { return op ? Position{op.parent(), op} : Position(); }
  static Position after(Op op) { return op ? Position{op.parent(), op.next()} : Position(); }
  static Position start_of(Op op) { return op ? Position{op, op.first_child()} : Position(); }
  static Position end_of(Op op) { return {op, {}}; }
};

/// An operation to create. It has a result if it has a type.
struct NewOp {
  Kind kind;
  TypeId type = {};
  ListId attributes = {};
  LocationId location = {};
  bool is_place = false;
  bool is_near = false;
};

/// A register to create. Variables, parameters and results are places.
struct NewRegister {
  RegisterKind kind;
  TextId name = {};
  TypeId type = {};
  ListId attributes = {};
  LocationId location = {};
};

/// What a clone uses in the place of each value. The clone adds the values that it copies.
class ValueMap {
 public:
  void set(Value original, Value copy) { copies_[original.id().index] = copy; }
  /// The value itself if it has no entry.
  Value operator[](Value original) const {
    const auto found = copies_.find(original.id().index);
    return found == copies_.end() ? original : found->second;
  }

 private:
  std::unordered_map<std::uint32_t, Value> copies_;
};

enum class Checks {
  all,
  /// For builders whose tree is sound only once it is complete. Operands may be null or not yet visible.
  /// Only erasing what is still used is refused.
  none,
};

/// An edit takes time in proportion to the operations and uses that it changes, moves or copies, wherever
/// they lie. For that, the first checked edit of a module numbers its operations once.
class Editor {
 public:
  explicit Editor(Module& module, Checks checks = Checks::all)
      : module_(module), storage_(*module.storage_), is_checked_(checks == Checks::all) {}
  const Module& module() const { return module_; }

  /// Whether an operation at `position` could have the value as an operand.
  bool is_visible(Value value, Position position) const;

  // Operations

  /// One without a location borrows that of the code around it, unless it is a role child or `yield`.
  Op create(Position position, const NewOp& op, std::span<const Value> operands);
  Op create(Position position, const NewOp& op, std::initializer_list<Value> operands = {}) {
    return create(position, op, std::span(operands.begin(), operands.size()));
  }
  void set_operand(Op op, std::size_t index, Value value);
  void set_operands(Op op, std::span<const Value> operands);
  /// Changes each use of `from`, apart from those in `except` and those that declare or define a register.
  void replace_all_uses(Value from, Value to, Op except = {});
  void set_attributes(Op op, ListId attributes);
  void set_location(Op op, LocationId location, bool is_near = false);
  void set_place(Op op, bool is_place);
  /// No type takes the result away, which must then be unused.
  void set_type(Op op, TypeId type);

  /// Moves an operation with its body.
  void move(Op op, Position position) { move(op, op, position); }
  /// Moves the siblings from `first` to `last`.
  void move(Op first, Op last, Position position);
  /// Copies an operation with its body and registers.
  Op clone(Op op, Position position);
  /// Copies the siblings from `first` to `last`, and returns the first copy. A label that they place is
  /// copied too. A static variable that they define is shared. To copy a definition, or to copy code into
  /// another function, enter the new registers in `values` first.
  Op clone(Op first, Op last, Position position, ValueMap& values);
  /// Erases an operation with its body. Refused if a value or label of it is used outside.
  void erase(Op op);
  /// Puts the operations of `body`, which is `op` or a role child of it, in the place of `op`, and what they
  /// yield in the place of its result. Erases the rest. Does not visit what the kept operations contain.
  void replace_with_body(Op op, Op body);

  // Registers

  /// Appends a register to `owner`. Without checks, a global made this way has no key until assign_keys().
  Value add_register(Op owner, const NewRegister& declaration);
  /// Adds a global and gives it a key.
  Value add_global(const NewRegister& declaration);
  /// Replaces what a register declares, and keeps its uses.
  void redeclare(Value inner_register, const NewRegister& declaration);
  void set_attributes(Value inner_register, ListId attributes);
  /// Makes it the last register of `owner`.
  void move_register(Value inner_register, Op owner);
  /// Erases a register with its definition or `decl_expr`. Refused if anything else uses it. An attribute
  /// that names an erased global reads as absent.
  void erase_register(Value inner_register) { erase_registers({&inner_register, 1}); }
  /// The same for several at once, whose definitions may use each other.
  void erase_registers(std::span<const Value> inner_registers);
  /// Gives a global the key that a file has for it. No other global may have that key.
  void set_key(Value global, std::string_view key);
  /// Gives each of these that has no key one from its name, and sorts them by key, here and in the module.
  /// Of those that share a name, one at file scope gets it bare and the others get a suffix.
  void assign_keys(std::vector<Value>& globals);

  // Types and other immutable data

  /// The type with this kind and these attributes, made if it is new.
  TypeId intern_type(TypeKind kind, ListId attributes);
  /// A type that equals no other. Its attributes may follow later, so that they can refer to it.
  TypeId declare_type(TypeKind kind);
  /// A wrapper may be defined before what it wraps; call resolve_types() after the last such one.
  void define_type(TypeId type, TypeKind kind, ListId attributes);
  /// Indexes types that were declared and defined. No wrapper may wrap itself.
  void resolve_types();

  TextId intern(std::string_view text);
  /// For AttributeBuilder.
  ListId intern(std::span<const detail::Cell> cells);
  LocationId add_location(const Location& location);
  FileId add_file(File file);
  MacroId add_macro(const Macro& macro);
  void set_version(int version) { storage_.version = version; }
  void set_unit(ListId attributes) { storage_.unit = attributes; }

 private:
  friend class AttributeBuilder;
  class Cloner;

  template <typename IdType>
  detail::Node& node(IdType id) {
    return storage_.nodes[id.index];
  }
  Op add_operation(Position position, const NewOp& op, std::span<const Value> operands);
  void borrow_location(Op op);
  void note_inserted(Op first, Op last);
  void add_operands(Op op, std::span<const Value> operands);
  void link_use(std::uint32_t use, Value value);
  void unlink_use(std::uint32_t use);
  void drop_operands(Op op);
  void relink(Op op, Position position);
  void mark_erased(Op root, bool is_erased);
  void mark_for_erasing(std::span<const Op> roots, std::span<const Value> inner_registers = {});
  void remove_marked(Op root);
  void close_gaps(Op block, Value leaving = {});
  Value append_register(Op owner, const NewRegister& declaration);
  void give_key(Value global, std::uint32_t& suffix);
  detail::TypeEntry entry_for(TypeId type, TypeKind kind, ListId attributes) const;

  Module& module_;
  detail::Storage& storage_;
  bool is_checked_;
  std::vector<std::vector<detail::Cell>> spare_buffers_;
};

/// Collects attributes, or the items of a list, and interns them:
///   AttributeBuilder(editor).text(Key::value, "1").finish()
/// Setters ignore an absent id, so that optional attributes need no test.
class AttributeBuilder {
 public:
  explicit AttributeBuilder(Editor& editor);
  /// Starts from existing attributes. A later value for a key replaces the earlier one.
  AttributeBuilder(Editor& editor, Attributes existing);
  AttributeBuilder(const AttributeBuilder&) = delete;
  AttributeBuilder& operator=(const AttributeBuilder&) = delete;
  ~AttributeBuilder();

  AttributeBuilder& number(Key key, std::int64_t value) { return cells_.push_back({key, value}), *this; }
  /// Sets the flag if `value` holds, and otherwise leaves it out.
  AttributeBuilder& flag(Key key, bool value = true) { return value ? number(key, 1) : *this; }
  /// Stores false too.
  AttributeBuilder& boolean(Key key, bool value) { return number(key, value ? 1 : 0); }
  AttributeBuilder& text(Key key, std::string_view value) { return id(key, editor_.intern(value)); }
  template <KeyValue Enum>
  AttributeBuilder& set(Enum value) {
    return text(Enumeration<Enum>::key, name_of(value));
  }
  /// Sets a text, type, global, location, record or list.
  template <typename Tag>
  AttributeBuilder& id(Key key, Id<Tag> value) {
    return value ? number(key, value.index) : *this;
  }
  AttributeBuilder& remove(Key key);
  bool empty() const { return cells_.empty(); }

  /// The attributes; none if there are none. Leaves the builder empty.
  ListId finish();
  /// Like finish(), but an empty record has an id too.
  ListId finish_record();
  /// The values in the order given, as a list; each must have the list's key. None if there are none.
  ListId finish_list();

 private:
  Editor& editor_;
  std::vector<detail::Cell> cells_;
};

}  // namespace optree
