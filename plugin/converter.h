// Converts the code of one definition, in one pass and in the order in which GCC's gimplifier evaluates it.
// The member functions are spread over files by topic, as marked below.
#pragma once

#include "unit.h"

namespace optree::plugin {

/// What the consumer of an expression needs from it.
enum class Want {
  value,        ///< A scalar is loaded; an aggregate may stay a place.
  initializer,  ///< A value that directly initializes another object, so that a temporary for it is elided.
  nothing,      ///< A value that is thrown away.
  place,        ///< The object itself, even through ?:, a comma or an assignment.
  either,       ///< A place if that is what the expression is, without a load.
};

class Converter {
 public:
  explicit Converter(Unit& unit);

  void define_function(tree function);
  void define_variable(tree variable);
  void define_top_level_asm(tree text);
  /// The default arguments of a function or the default initializer of a field, where GCC has parsed them.
  std::vector<Op> define_defaults(tree decl);

 private:
  /// The location of the tree being converted, or of the nearest one around it that has one.
  struct Here {
    LocationId id;
    LocationId without_range;
    bool is_own = false;
  };
  /// A tree that is evaluated once, however often it appears.
  struct Once {
    Op op;
    std::uint32_t labels_before = 0;
    Op function = {};
  };
  /// An object under initialization, for `placeholder_expr`. A subobject's place is made on demand.
  struct Object {
    tree type;
    Value place = {};
    tree index = NULL_TREE;
  };
  struct Function {
    tree decl;
    Op op;
    std::vector<tree> statics = {};
  };
  struct Relocation {
    location_t from = UNKNOWN_LOCATION;
    location_t to = UNKNOWN_LOCATION;
  };
  /// What is known while one definition is converted. GCC recycles its trees afterwards.
  struct Definition {
    hash_map<tree, Value> locals;
    hash_map<tree, Once> once;
    std::vector<Function> functions;
    std::vector<Object> objects;
    /// The object whose constructor owns the placeholders that are met now.
    std::optional<std::size_t> placeholder_owner;
    std::vector<std::pair<tree, std::function<void()>>> extensions;
    Relocation relocation;
    Value continue_label;  ///< Of a loop whose step is part of its body.
    std::uint32_t labels = 0;
    std::uint32_t temporaries = 0;  ///< Since the current full expression began.
    tree named_result = NULL_TREE;
    /// From GCC 14, the flag that tells whether the named result is being returned.
    tree result_sentinel = NULL_TREE;
    tree direct_initializer = NULL_TREE;  ///< An `aggr_init_expr` whose slot stands for the newest object.
    bool is_result_outermost = false;
    bool is_eliding = false;
    bool has_nested_functions = false;
    bool is_constructor = false;
    bool is_default = false;  ///< A default argument or default member initializer.
  };

  /// Runs `convert_definition` with a fresh state, and with new operations going to `position`.
  template <typename Convert>
  void define(Position position, Convert convert_definition) {
    Definition definition;
    current_ = &definition;
    at_ = position;
    here_ = {};
    convert_definition();
    current_ = nullptr;
  }

  // converter.cpp: the walk
  Value convert(tree node, Want want);
  Value value(tree node) { return convert(node, Want::value); }
  Value dispatch(tree node, Want want);
  void statement(tree node);
  void locate(location_t location);
  Op emit(Kind kind, tree type, std::span<const Value> operands, ListId attributes = {},
          bool is_place = false);
  Op emit(Kind kind, tree type = NULL_TREE, std::initializer_list<Value> operands = {},
          ListId attributes = {}, bool is_place = false) {
    return emit(kind, type, std::span(operands.begin(), operands.size()), attributes, is_place);
  }
  Op emit_unlocated(Kind kind, TypeId type = {}, std::initializer_list<Value> operands = {},
                    ListId attributes = {});
  /// Converts `node` as the body of `op`, and yields its value if `owner` has a result.
  void fill(Op op, tree node, Want want, Op owner);
  Op role(Op owner, Kind kind, tree node, Want want, ListId attributes = {});
  Op yielding_role(Op owner, Kind kind, tree node, ListId attributes = {});
  void yield(Value value);
  /// The result of an operation with bodies, marked as a place if they all yield one that is wanted.
  Value settle(Op op, Want want);
  Value container(tree node, tree inner, Want want, ListId attributes = {});
  Op last_emitted() const { return at_.next ? at_.next.previous() : at_.parent.last_child(); }
  Kind kind_of(tree node) const { return *kinds_[TREE_CODE(node)]; }
  bool is_open(Op op) const { return op.id().index < open_.size() && open_[op.id().index]; }
  AttributeBuilder attributes() { return AttributeBuilder(editor_); }
  ListId flag(Key key, bool value) { return value ? attributes().flag(key).finish() : ListId(); }
  void add_attribute(Op op, Key key, std::int64_t bits);

  /// Runs `convert_body` with new operations going to the end of `op`.
  template <typename Convert>
  void inside(Op op, Convert convert_body) {
    const Position outer = std::exchange(at_, Position::end_of(op));
    if (op.id().index >= open_.size()) open_.resize(2 * op.id().index);
    open_[op.id().index] = true;
    convert_body();
    open_[op.id().index] = false;
    at_ = outer;
  }

  /// Runs `convert_code`, and if `applies`, marks the calls and stores that it makes as removed by GCC.
  template <typename Convert>
  void eliding(bool applies, Convert convert_code) {
    const bool was_eliding = std::exchange(current_->is_eliding, current_->is_eliding || applies);
    convert_code();
    current_->is_eliding = was_eliding;
  }

  // unknown.cpp
  Value opaque(tree node);
  void opaque_part(Op owner, tree node);
  void add_subject(AttributeBuilder& list, tree node);
  Value reflection(tree node);

  // checks.cpp
  void never_run(const std::function<void()>& convert_code);
  void assumption(tree node);
  void contract(const Contract& parts);

  // declarations.cpp
  void function_body(tree function, Value declaration);
  void static_initializer(tree variable);
  Value declaration(tree decl, Want want);
  Value variable(tree decl);
  Value add_local(Op owner, tree decl, std::string_view holds = {});
  Value temporary(Op owner, TypeId type, std::string_view holds);
  Value label(tree decl);
  Value bind(tree node, Want want);
  void spell_out_variables(tree block);
  ListId other_declarations(tree node);
  void declare(tree decl);
  void declare_local(tree decl);
  void add_sizes(Op declaration, tree decl);

  // constants.cpp
  Value constant(Kind kind, tree type, ListId attributes, std::span<const Value> operands = {});
  Value integer(tree node, tree enumerator = NULL_TREE);
  Value string(tree node);
  Value vector(tree node);
  Value constructor(tree node);

  // places.cpp
  Value load(Value place, tree node);
  Value derive(tree node, std::initializer_list<Value> operands, ListId attributes = {});
  Value component(tree node);
  Value element(tree node);
  Value store(tree node, Want want);
  Value store_of(tree node, tree source, Want want);
  Value store_operands(tree node, tree source, Value& place);
  Value step(tree node, Want want);

  // expressions.cpp
  void operands(std::span<const tree> nodes, std::span<Value> values, bool last_first);
  Value arithmetic(tree node);
  Value conversion(tree node, Want want);
  Value conditional(tree node, Want want);
  Value comma(tree node, Want want);
  Value short_circuit(tree node);
  Value callee(tree node);
  void arguments(tree call, std::span<const tree> nodes, std::span<Value> values);
  Value call(tree node);

  // statements.cpp
  Value statements(tree list, Want want);
  Value enclosed_statements(tree list, Want want);
  bool control(tree node);
  ListId control_name(tree node, TypeId type = {});
  void loop(tree node);
  void declaring_loop(Op op, tree node);
  void extend(Op body, tree node);
  void case_label(tree node);
  void return_statement(tree node);
  void assembly(tree node);
  Value annotation(tree node);

  // temporaries.cpp
  Value saved(tree node);
  Value target(tree node, Want want);
  Value compound_literal(tree node);
  Value cleanup_point(tree node, Want want);
  Value protected_region(tree node, Want want);
  void cleanup(Op owner, tree node, std::string_view when, bool is_elided);
  void evaluate_sizes(tree type);
  void evaluate_pending(tree size);

  // cxx_code.cpp
  bool cxx(tree node, Want want, Value& result);
  void find_named_result(tree function);
  Value cleanup_statement(tree node, Want want);
  void if_statement(tree node);
  void try_block(tree node);
  Value aggregate_init(tree node);
  Value vector_init(tree node);
  Value virtual_callee(tree node);
  Value member_pointer(tree node);
  Value size_query(tree node);
  Value placeholder(tree node);
  Value object_place(std::size_t index);
  Value innermost_object(tree type, std::size_t first, std::size_t end);

  // cxx_defaults.cpp
  Op define_default(Kind kind, tree decl, tree initial, ListId list);
  Value braced_list(tree node);
  Value overload_set(tree node);
  std::optional<Relocation> default_initializer_location(tree statement) const;

  // openmp.cpp and openmp_clauses.cpp
  Value directive(tree node);
  void directive_loop(Op op, tree node);
  void loop_header(tree header);
  Value atomic(tree node);
  void clauses(Op owner, tree first);
  void clause(tree node);
  void clause_part(Op owner, std::string_view name, tree node);

  Unit& unit_;
  Editor& editor_;
  Types& types_;
  const bool keeps_everything_;  ///< At `stage=original`, no wrapper is dissolved.
  std::array<std::optional<Kind>, MAX_TREE_CODES> kinds_;
  std::array<bool, MAX_TREE_CODES> is_arithmetic_{};  ///< Takes one to three values, and no more.
  std::array<std::pair<HOST_WIDE_INT, ListId>, 1024> small_integers_{};
  std::vector<bool> open_;  ///< By index: whether an operation contains the position.
  Position at_;
  Here here_;
  Definition* current_ = nullptr;
};

inline bool is_void(tree node) {
  return node == error_mark_node || TREE_TYPE(node) == NULL_TREE || VOID_TYPE_P(TREE_TYPE(node));
}
/// Whether a place of this type is loaded.
inline bool is_scalar(tree type) {
  return !AGGREGATE_TYPE_P(type) && !VOID_TYPE_P(type) && !FUNC_OR_METHOD_TYPE_P(type);
}
/// The type of a block or other wrapper. Inside a statement expression GCC leaves some of them void,
/// although the value of their last statement passes through.
tree wrapper_type(tree node, Want want);
/// The gimplifier does not copy a local that can live in a register: its consumer reads it, at the last
/// moment.
bool is_read_late(tree node);
/// Without location wrappers and the conversions that generate no code.
tree without_wrappers(tree node);

}  // namespace optree::plugin
