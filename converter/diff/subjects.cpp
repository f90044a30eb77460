#include "diff/subjects.h"

#include <unordered_map>
#include <utility>

#include "code/naming.h"
#include "model/text.h"
#include "optree/code.h"
#include "optree/stack.h"
#include "optree/views.h"
#include "print/text_of.h"

namespace optree {

/// Goes through a subject once. Given the other version's names it keeps the rows; otherwise only their hash.
class RowWriter {
 public:
  RowWriter(Subjects& subjects, const NameSet* others)
      : subjects_(subjects), hashes_(subjects.hashes_), numbers_(subjects.numbers_), others_(others) {
    if (others != nullptr) text_.emplace(subjects.module_);
  }

  void write(const Subject& subject) {
    context_.owner = subject.global;
    if (subject.entry) return write_entry(subject.entry);
    if (subject.type) {
      write_type(subject.type);
    } else {
      subject.definition ? pending_.push_back(subject.definition) : write_register(subject.global);
    }
    if (subject.global) add_defaults(subjects_.default_arguments_, subject.global.id().index);
    write_pending();
  }

  /// All of a declared function but its `noexcept`.
  void write_without_noexcept(Value function) {
    context_.owner = function;
    hash_ = mix(mix(hashes_.attributes(function.attributes()), Hashes::distinction(function)),
                hashes_.attributes(function.type().layout(), {Key::noexcept_}));
    add_defaults(subjects_.default_arguments_, function.id().index);
    write_pending();
  }

  Hash hash() const { return hash_; }
  std::vector<Row> take_rows() { return std::move(rows_); }

 private:
  static constexpr std::size_t longest_string = 200;

  void add_defaults(const std::multimap<std::uint32_t, Op>& defaults, std::uint32_t owner) {
    for (auto [each, end] = defaults.equal_range(owner); each != end; ++each)
      pending_.push_back(each->second);
  }

  void write_pending() {
    // The list grows as the code names its compound literals and the like.
    for (std::size_t index = 0; index < pending_.size(); ++index) {  // NOLINT(modernize-loop-convert)
      walk(
          pending_[index], [&](Op op) { return write_operation(op), ++depth_, true; }, [&](Op) { --depth_; });
    }
  }

  /// `describe` gives the row's location and text.
  template <typename Describe>
  void add(Hash own, Hash links, Hash names, Describe describe) {
    const Hash exact = mix(mix(own, links), depth_);
    hash_ = mix(hash_, exact);
    if (others_ == nullptr) return;
    auto [location, text] = describe();
    rows_.push_back({exact, mix(own, names), location, std::move(text)});
  }

  void write_entry(Attributes entry) {
    add(hashes_.attributes(entry, {Key::usings}), 0, 0, [&] {
      std::string text;
      text_->append(text, entry, {Key::usings});
      return std::pair(Location(), text);
    });
  }

  void write_type(Type type) {
    if (!seen_types_.insert(type.id().index).second) return;
    const Attributes attributes = type.attributes();
    add_defaults(subjects_.default_initializers_, type.id().index);
    add(mix(hashes_.attributes(attributes, {Key::fields, Key::enumerators}), name_of(type.kind())),
        type.wrapped() ? 0 : hashes_.outline(type), 0,
        [&] { return std::pair(type.location(), text_->heading(type)); });
    write_unnamed(type.wrapped());
    for (const Key list : {Key::fields, Key::enumerators}) {
      for (const Attribute item : attributes.items(list)) write_member(item.record(), type);
    }
  }

  void write_member(Attributes member, Type owner) {
    const Type type = member.type(Key::type);
    add(hashes_.attributes(member), 0, 0, [&] {
      return std::pair(member.has(Key::loc) ? member[Key::loc].location() : owner.location(),
                       text_->member(member));
    });
    write_unnamed(type);
  }

  /// A record or enum without a name is a part of the declaration that spells it out.
  void write_unnamed(Type type) {
    while (type && type.kind() != TypeKind::typedef_type && keyword_of(type).empty())
      type = type.wrapped() ? type.wrapped() : type.is_pointer() ? type.pointee() : type.element();
    if (!type || !type.name().empty() || !is_declared_type(type)) return;
    ++depth_;
    with_enough_stack([&] { write_type(type); });
    --depth_;
  }

  Hash declaration(Value value) {
    const Type type = value.type();
    // A local that is only reached through its fields or its address depends on no more than its size.
    const bool is_local = value.is(RegisterKind::var_decl) && !value.is_global();
    const Hash shape = is_local ? mix(hashes_.outline(type), type.size().value_or(-1)) : hashes_.layout(type);
    const Hash own = mix(mix(shape, name_of(value.register_kind())), hashes_.attributes(value.attributes()));
    return value.is_global() ? mix(own, Hashes::distinction(value)) : own;
  }

  std::string declaration_text(Value value) {
    std::string text = text_->declaration(value);
    text_->append_declared(text, value);
    return text.empty() ? std::string(name_of(value.register_kind())) : text;
  }

  Hash shared_name(Value value) const {
    return others_ != nullptr && others_->contains(value.name()) ? mix(0, value.name()) : 0;
  }

  void write_register(Value value) {
    if (!value.is_global()) numbers_[value.id().index] = next_number_++;
    add(declaration(value), 0, shared_name(value), [&] {
      return std::pair(value.location() || !context_.owner ? value.location() : context_.owner.location(),
                       declaration_text(value));
    });
  }

  Hash link_to(Value operand) {
    if (!operand.is_global()) return numbers_[operand.id().index];
    if (!is_nameless(operand)) return 0;
    const auto [entry, is_new] = nameless_.try_emplace(operand.id().index, nameless_.size());
    const Op definition = is_new ? operand.definition() : Op();
    if (definition && definition.parent().is(Kind::module)) pending_.push_back(definition);
    return ~entry->second;
  }

  /// What the operation takes from the layout of types.
  Hash dependencies(Op op) {
    if (const FieldAccess access{op}) {
      const Attributes record = access.record().attributes();
      // A closure's fields are named after locals.
      const Hash hash = mix(hashes_.outline(access.record()), record.flag(Key::lambda) ? "" : access.name());
      return mix(mix(mix(hash, access.field()[Key::offset].number()), access.field()[Key::width].number()),
                 record.text(Key::byte_order));
    }
    if (op.is(Kind::array_ref)) return op.type().size().value_or(-1);
    if (op.is(Kind::function_decl) || op.is(Kind::var_decl)) return declaration(op.operand(0));
    if (op.is(Kind::ptrmem_cst)) return hashes_.layout(op.attributes().type(Key::type));
    const bool only_names = op.is(Kind::addr_expr) || op.is(Kind::cleanup_stmt) ||
                            op.is(Kind::bit_field_ref) || (op.is(Kind::decl_expr) && !op.operand(1));
    if (only_names) return 0;
    Hash hash = op.result() && !op.result().is_place() ? hashes_.layout(op.type()) : 0;
    for (const Value operand : op.operands()) {
      if (operand.type() && operand.type().is_aggregate()) hash = mix(hash, hashes_.layout(operand.type()));
    }
    return hash;
  }

  std::string operation_text(Op op) {
    if (op.is(Kind::function_decl) || op.is(Kind::var_decl)) return declaration_text(op.operand(0));
    std::string text(name_of(op.kind()));
    for (const char* separator = " "; const Value operand : op.operands()) {
      if (operand.is_register() && !operand.name().empty())
        text.append(std::exchange(separator, ", "))
            .append(operand.is_global() ? TextOf::global(operand) : printable(operand.name()));
    }
    if (!op.is(Kind::constructor) && !op.is(Kind::bind_expr)) text_->append_details(text, op);
    if (const FieldAccess access{op})
      text += " offset=" + std::to_string(access.field()[Key::offset].number());
    return op.result() ? text + " : " + text_->type(op.type()) : text;
  }

  Location location_of(Op op) const {
    return context_.owner ? location_in_source(op, context_) : op.location();
  }

  /// GCC converts between two typedefs of one type, and which a callee has depends on its last declaration.
  bool only_renames(Op op) {
    const Value operand = op.operand(0);
    return (op.is(Kind::nop_expr) || op.is(Kind::convert_expr)) && op.result() && operand &&
           !operand.is_register() && hashes_.outline(operand.type()) == hashes_.outline(op.type());
  }

  void write_operation(Op op) {
    if (op.is(Kind::debug_begin_stmt)) return;
    if (only_renames(op)) {
      numbers_[op.id().index] = numbers_[op.operand(0).id().index];
      return;
    }
    numbers_[op.id().index] = next_number_++;
    if (others_ != nullptr && op.is(Kind::string_cst) &&
        op.attributes().text(Key::value).size() > longest_string)
      return write_bytes(op);
    const bool is_by_name = op.is(Kind::component_ref) || op.is(Kind::default_initializer);
    const bool is_name_local = !op.is(Kind::void_cst) && !op.is(Kind::omp_critical) &&
                               !op.is(Kind::template_id_expr) && !op.is(Kind::part);
    Hash own = hashes_.attributes(op.attributes(), {is_name_local ? Key::name : Key::loc, Key::elements,
                                                    is_by_name ? Key::member : Key::loc});
    // Which of its two conversions GCC writes can depend on a mere typedef.
    const Kind kind = op.is(Kind::convert_expr) ? Kind::nop_expr : op.kind();
    own = mix(mix(mix(own, static_cast<Hash>(kind)), hashes_.outline(op.type())), dependencies(op));
    Hash links = 0;
    Hash names = 0;
    for (const Value operand : op.operands()) {
      if (operand.is_global()) own = mix(own, hashes_.reference(operand));
      links = mix(links, link_to(operand));
      if (operand.is_register()) names = mix(names, shared_name(operand));
    }
    add(own, links, names, [&] { return std::pair(location_of(op), operation_text(op)); });
    for (const Attribute element : op.attributes().items(Key::elements)) write_element(op, element.record());
    for (const Value value : op.registers()) write_register(value);
  }

  /// GCC keeps a table of bytes as a string, in which a change would be hard to spot.
  void write_bytes(Op string) {
    const Location location = location_of(string);
    for (std::size_t index = 0; const char byte : string.attributes().text(Key::value)) {
      const std::string value = std::to_string(static_cast<unsigned char>(byte));
      write_item(location, static_cast<std::int64_t>(index++),
                 byte >= ' ' && byte <= '~' ? value + " '" + byte + '\'' : value);
    }
  }

  void write_item(const Location& location, std::int64_t index, std::string_view value) {
    add(mix(0, value), index, 0,
        [&] { return std::pair(location, '[' + std::to_string(index) + "] = " + printable(value)); });
  }

  void write_element(Op constructor, Attributes element) {
    std::string_view run = element.text(Key::packed);
    std::int64_t index = element[Key::index].number();
    if (run.empty() || others_ == nullptr) {
      const Hash own = hashes_.attributes(element, {Key::index});
      return add(own, index, 0, [&] {
        std::string text = "element";
        text_->append(text, element, {Key::member});
        return std::pair(location_of(constructor), text);
      });
    }
    const Location location = location_of(constructor);
    for (std::size_t end = 0; end != std::string_view::npos; run.remove_prefix(end + 1), ++index) {
      end = run.find(' ');
      write_item(location, index, run.substr(0, end));
    }
  }

  const Subjects& subjects_;
  Hashes& hashes_;
  std::vector<std::uint32_t>& numbers_;
  const NameSet* others_;
  std::optional<TextOf> text_;
  Context context_;
  std::vector<Op> pending_;
  std::unordered_map<std::uint32_t, Hash> nameless_;
  std::unordered_set<std::uint32_t> seen_types_;
  std::uint32_t next_number_ = 1;
  std::size_t depth_ = 0;
  Hash hash_ = 0;
  std::vector<Row> rows_;
};

Subjects::Subjects(const Module& module, bool all)
    : module_(module), hashes_(module), numbers_(module.id_limit()) {
  add_globals(all);
  add_types(all);
  add_namespaces(all);
  for (const Op definition : module.definitions()) {
    const Attributes attributes = definition.attributes();
    if (definition.is(Kind::default_argument) && attributes.global(Key::global))
      default_arguments_.emplace(attributes.global(Key::global).id().index, definition);
    if (definition.is(Kind::default_initializer))
      default_initializers_.emplace(attributes.type(Key::type).id().index, definition);
    if (definition.is(Kind::asm_expr))
      list_.push_back({"asm", "at file scope", definition.location(), {}, definition});
  }
}

void Subjects::add_globals(bool all) {
  for (const Value global : module_.globals()) {
    if (is_nameless(global) || (!all && module_.in_system_header(global.location()))) continue;
    const Op definition = global.definition();
    const Attributes attributes = global.attributes();
    // What the compiler declares comes and goes with its uses.
    const bool is_written = global.location() && !attributes.flag(Key::artificial) &&
                            !attributes.flag(Key::implicit) && as_written(global) == global;
    const bool is_pragmas_alias = attributes.has(Key::alias) && !global.location();
    if (definition ? repeats_origin(definition) : !is_written && !is_pragmas_alias) continue;
    list_.push_back({global.is(RegisterKind::function_decl) ? "function" : "variable", hashes_.name(global),
                     global.location(), global, definition});
  }
}

void Subjects::add_types(bool all) {
  const std::vector<bool> is_local = local_types(module_);
  for (const Type type : module_.types()) {
    if (!is_declared_type(type) || is_local[type.id().index] ||
        (!all && module_.in_system_header(type.location())))
      continue;
    const auto enumerators = type.attributes().items(Key::enumerators);
    if (!type.name().empty()) {
      list_.push_back({"type", hashes_.name(type), type.location(), {}, {}, type});
    } else if (!enumerators.empty() && !hashes_.has_typedef_name(type)) {
      const std::string first(enumerators[0].record().text(Key::name));
      list_.push_back(
          {"type", "enum { " + hashes_.scope(type) + first + ", ... }", type.location(), {}, {}, type});
    }
  }
}

// A plain namespace is no more than a part of names.
void Subjects::add_namespaces(bool all) {
  for (const Attribute item : module_.unit().items(Key::namespaces)) {
    const Attributes space = item.record();
    if (!all && space.flag(Key::system)) continue;
    const std::string name(space.text(Key::name));
    if (space.flag(Key::inline_) || space.has(Key::alias) || space.has(Key::attributes))
      list_.push_back({"namespace", name, {}, {}, {}, {}, space});
    for (const Attribute each : space.items(Key::usings)) {
      const Attributes entry = each.record();
      // The library's <math.h> and <stdlib.h> bring these, and GCC does not keep where a `using` stands.
      const bool may_be_librarys =
          name.empty() && entry.flag(Key::system) && entry.text(Key::code) == "function_decl";
      if (may_be_librarys && !all) continue;
      const std::string source(entry.text(Key::namespace_));
      const std::string used =
          entry.has(Key::name) ? source + "::" + std::string(entry.text(Key::name)) : "namespace " + source;
      list_.push_back({"using", name.empty() ? used : used + " in " + name, {}, {}, {}, {}, entry});
    }
  }
}

Hash Subjects::hash_without_noexcept(const Subject& subject) {
  if (subject.definition || !subject.global || !subject.global.type().is_function()) return 0;
  RowWriter writer(*this, nullptr);
  writer.write_without_noexcept(subject.global);
  return writer.hash();
}

bool Subjects::has_unknown_noexcept(const Subject& subject) const {
  if (subject.definition || !subject.global) return false;
  const Attributes type = subject.global.type().layout();
  const Attributes function = subject.global.attributes();
  // Format 1 says that a function may throw where GCC has not worked it out.
  return type.flag(Key::noexcept_unknown) ||
         (module_.version() < 2 && !type.flag(Key::noexcept_) &&
          (function.text(Key::special) == "destructor" || function.flag(Key::defaulted)));
}

Hash Subjects::hash(const Subject& subject) {
  RowWriter writer(*this, nullptr);
  writer.write(subject);
  return writer.hash();
}

std::vector<Row> Subjects::rows(const Subject& subject, const NameSet& others) {
  RowWriter writer(*this, &others);
  writer.write(subject);
  return writer.take_rows();
}

NameSet Subjects::local_names(const Subject& subject) {
  NameSet names;
  if (!subject.definition) return names;
  for (const Op op : subject.definition.subtree()) {
    for (const Value value : op.registers()) names.insert(value.name());
    if (op.is(Kind::var_decl)) names.insert(op.operand(0).name());
  }
  return names;
}

}  // namespace optree
