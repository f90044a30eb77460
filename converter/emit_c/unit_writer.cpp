#include "emit_c/unit_writer.h"

#include <array>

#include "emit_c/flags.h"
#include "emit_c/function_writer.h"
#include "emit_c/gcc_attributes.h"
#include "emit_c/literals.h"

namespace optree {

std::string emit_c(const Module& module, const EmitOptions& options) {
  if (module.is_cxx())
    throw Refusal(module.describe({}) + ": cannot write module as C: it is an export of C++");
  return emit::UnitWriter(module, options).write();
}

namespace emit {
namespace {

/// Whether no other unit, alias or `asm` can know it by its name.
bool is_anonymous(Value global) {
  // A name that starts with a star is a label of the assembler's, such as that of a sanitizer's data.
  return global.attributes().text(Key::linkage) == "none" || global.attributes().has(Key::holds) ||
         global.name().starts_with('*');
}

/// Whether an alias has taken the place of a body that was only there for inlining.
bool is_replaced(Value global) {
  return global.attributes().has(Key::alias) && !global.attributes().gcc_attribute("weakref");
}

/// Whether its declaration has an effect even if nothing uses it.
bool declaration_matters(Value global) {
  const Attributes attributes = global.attributes();
  return attributes.has(Key::alias) || attributes.flag(Key::register_) ||
         (attributes.flag(Key::builtin) && attributes.has(Key::asm_name));
}

/// Whether it has vector variants beyond those that its `simd` attributes will bring back.
bool has_declared_simd(Value function) {
  int variants = 0;
  for (const Attribute item : function.attributes().items(Key::attributes)) {
    const std::string_view name = item.record().text(Key::name);
    variants += name == "omp declare simd" ? 1 : name == "simd" ? -1 : 0;
  }
  return variants > 0;
}

std::string with_text(std::string_view attribute, std::string_view text) {
  return invoke(attribute, string_literal(text)).text;
}

std::string storage_class(Value global, bool is_definition) {
  const Attributes attributes = global.attributes();
  if (attributes.flag(Key::register_)) return "register ";
  const bool is_static = attributes.text(Key::linkage) != "external" || attributes.gcc_attribute("weakref");
  const bool is_thread_local = attributes.has(Key::tls) && !attributes.gcc_attribute("omp threadprivate");
  return std::string(is_static       ? "static "
                     : is_definition ? ""
                                     : "extern ") +
         (is_thread_local ? "__thread " : "");
}

void add_openmp_directives(Block& lines, Value global, const std::string& name) {
  const Attributes attributes = global.attributes();
  if (attributes.gcc_attribute("omp declare variant base")) refuse("it has OpenMP variants");
  if (attributes.gcc_attribute("omp threadprivate"))
    lines.push_back({Shape::directive, "#pragma omp threadprivate(" + name + ')'});
  if (attributes.text(Key::linkage) == "none") return;
  if (attributes.gcc_attribute("omp declare target"))
    lines.push_back({Shape::directive, "#pragma omp declare target to(" + name + ')'});
  if (attributes.gcc_attribute("omp declare target link"))
    lines.push_back({Shape::directive, "#pragma omp declare target link(" + name + ')'});
}

}  // namespace

bool is_intrinsic(Value function) {
  const std::string_view name = function.name();
  return function.is(RegisterKind::function_decl) && function.attributes().flag(Key::builtin) &&
         (name.starts_with("__builtin_") || name.starts_with("__atomic_") || name.starts_with("__sync_"));
}

void UnitWriter::refuse_at(Op op, const Inexpressible& reason) const {
  throw Refusal(module_.describe(op.nearest_location()) + ": cannot write " +
                std::string(name_of(op.kind())) + " as C: " + reason.what());
}

UnitWriter::UnitWriter(const Module& module, const EmitOptions& options)
    : module_(module),
      usage_(module),
      jump_targets_(module.root()),
      conventions_(module),
      types_(module, names_),
      page_(options.line_directives ? &module : nullptr) {}

std::string UnitWriter::write() {
  Op current = module_.root();
  try {
    page_.write(preamble(module_));
    name_globals();
    for (const Value global : module_.globals()) {
      if (declaration_matters(global)) require(global);
    }
    write_item({});
    for (const Op op : module_.definitions()) write_definition(current = op);
  } catch (const Inexpressible& reason) {
    refuse_at(current, reason);
  }
  return page_.take();
}

void UnitWriter::name_globals() {
  for (const Op op : module_.root().subtree()) {
    if ((op.is(Kind::var_decl) || op.is(Kind::function_decl)) && !is_replaced(op.operand(0)))
      definitions_[op.operand(0).id().index] = op;
  }
  for (const Value global : module_.globals()) {
    // GCC ends a name in a space so that no program can write it.
    if (is_anonymous(global) || (is_intrinsic(global) && global.name().ends_with(' '))) continue;
    global_names_[global.id().index] =
        is_intrinsic(global) ? checked_word(global.name()) : names_.claim(global.name());
  }
}

void UnitWriter::write_definition(Op op) {
  if (op.is(Kind::asm_expr))
    return write_item(
        {{Shape::declaration, with_text("__asm__", op.attributes().text(Key::text)) + ';', op}});
  const Value global = op.operand(0);
  // GCC makes a compound literal only if something uses it.
  if (global && (global.attributes().has(Key::holds) || is_replaced(global))) return;
  if (op.is(Kind::var_decl)) {
    if (!is_anonymous(global)) return write_item(FunctionWriter::write(*this, op));
    require(global);
    return write_item({});
  }
  if (!op.is(Kind::function_decl)) refuse("it is not a definition");
  if (has_declared_simd(global) && global.attributes().text(Key::linkage) == "external")
    refuse("its vector variants would be lost");
  // A definition can carry neither of these.
  if (!asm_label(global).empty() || global.attributes().gcc_attribute("omp declare target")) require(global);
  write_item(FunctionWriter::write(*this, op));
}

void UnitWriter::write_item(const Block& lines) {
  Block before = types_.take_definitions();
  append(before, std::exchange(prerequisites_, {}));
  for (const Block* part : std::array<const Block*, 2>{&before, &lines}) {
    if (part->empty()) continue;
    const bool is_one_line = part->size() == 1 && part->front().text.find('\n') == std::string::npos;
    if (!std::exchange(follows_one_line_, is_one_line) || !is_one_line) page_.blank_line();
    page_.write(*part);
  }
}

const std::string& UnitWriter::require(Value global) {
  std::string& name = global_names_[global.id().index];
  if (is_intrinsic(global) || !declared_.insert(global.id().index).second) return name;
  if (is_anonymous(global))
    name = names_.claim(global.attributes().has(Key::holds) ? "literal" : global.name());
  const auto definition = definitions_.find(global.id().index);
  append(prerequisites_, is_anonymous(global) && definition != definitions_.end()
                             ? FunctionWriter::write(*this, definition->second)
                             : declaration_of(global));
  return name;
}

const std::string& UnitWriter::define(Value global) {
  declared_.insert(global.id().index);
  return global_names_[global.id().index];
}

const std::string& UnitWriter::library_function(Value builtin) {
  std::string& name = library_functions_[builtin.id().index];
  if (name.empty()) {
    name = names_.claim("library" + std::string(builtin.name().substr(1)));
    const std::string declarator = types_.declare_function(builtin.type(), name, Attribute().items());
    prerequisites_.push_back(
        {Shape::declaration, declarator + ' ' + with_text("__asm__", builtin.name()) + ';'});
  }
  return name;
}

std::string UnitWriter::attributes_of(Value global) {
  const Attributes attributes = global.attributes();
  std::string list = kept_attributes(attributes);
  if (global.type().is_function()) append_item(list, kept_attributes(global.type().layout()));
  if (attributes.flag(Key::noreturn) && !attributes.gcc_attribute("noreturn")) append_item(list, "noreturn");
  if (attributes.has(Key::align)) append_item(list, aligned_attribute(attributes[Key::align].number()));
  if (attributes.has(Key::section)) append_item(list, with_text("section", attributes.text(Key::section)));
  if (attributes.gcc_attribute("weakref")) {
    // Without a target, or on a definition, GCC ignores it.
    if (attributes.has(Key::alias) && !definitions_.contains(global.id().index))
      append_item(list, with_text("weakref", attributes.text(Key::alias)));
    return list;
  }
  if (attributes.has(Key::alias))
    append_item(
        list, with_text(attributes.gcc_attribute("ifunc") ? "ifunc" : "alias", attributes.text(Key::alias)));
  if (attributes.has(Key::visibility))
    append_item(list, with_text("visibility", attributes.text(Key::visibility)));
  // -fvisibility passes over the alias that `#pragma weak` declares.
  if (!attributes.has(Key::visibility) && attributes.has(Key::alias) && has_flag(module_, "-fvisibility=") &&
      attributes.text(Key::linkage) == "external")
    append_item(list, with_text("visibility", "default"));
  if (attributes.flag(Key::weak)) append_item(list, "weak");
  if (attributes.flag(Key::common)) append_item(list, "common");
  return list;
}

std::string UnitWriter::asm_label(Value global) {
  const Attributes attributes = global.attributes();
  if (attributes.has(Key::asm_name) && !global.name().starts_with('*'))
    return ' ' + with_text("__asm__", attributes.text(Key::asm_name));
  const bool is_linked = attributes.text(Key::linkage) == "external";
  const std::string_view symbol =
      is_linked && attributes.has(Key::symbol) ? attributes.text(Key::symbol) : global.name();
  return is_anonymous(global) || symbol == global_names_[global.id().index]
             ? ""
             : ' ' + with_text("__asm__", symbol);
}

Block UnitWriter::declaration_of(Value global) {
  const std::string name = global_names_[global.id().index];
  const auto names = global.attributes().items(Key::parameter_names);
  const bool is_function = global.is(RegisterKind::function_decl);
  const std::string start = is_function ? function_specifiers(global) : storage_class(global, false);
  const std::string declarator = is_function ? types_.declare_function(global.type(), name, names)
                                             : types_.declare_object(global.type(), name);
  Block lines = {{Shape::declaration,
                  start + declarator + asm_label(global) + attribute_clause(attributes_of(global)) + ';'}};
  add_openmp_directives(lines, global, name);
  return lines;
}

// With `gnu_inline`, what `inline` means does not depend on the dialect.
std::string UnitWriter::function_specifiers(Value function) const {
  const Attributes attributes = function.attributes();
  const bool is_inline = attributes.flag(Key::inline_) && definitions_.contains(function.id().index);
  if (!function.is_global()) return is_inline ? "inline " : "";
  if (storage_class(function, true) == "static ") return is_inline ? "static inline " : "static ";
  if (attributes.flag(Key::external)) return "extern inline __attribute__((gnu_inline)) ";
  return is_inline ? "inline __attribute__((gnu_inline)) " : "";
}

Block UnitWriter::variable_definition(Op op, const std::function<std::string()>& initializer) {
  const Value global = op.operand(0);
  const std::string& name = define(global);
  std::string text = storage_class(global, true) + types_.declare_object(global.type(), name) +
                     asm_label(global) + attribute_clause(attributes_of(global));
  if (const std::string value = initializer(); !value.empty()) text += " = " + value;
  Block lines = {{Shape::declaration, std::move(text) + ';', op}};
  add_openmp_directives(lines, global, name);
  return lines;
}

}  // namespace emit
}  // namespace optree
