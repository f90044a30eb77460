// Names, declarations and types.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "dump/constants.h"
#include "dump/notation.h"
#include "optree/stack.h"

namespace optree::dump {
namespace {

/// GCC's name for an integer type that has none.
std::string integer_name(std::int64_t precision, bool is_signed) {
  const std::string_view sign = is_signed ? "signed" : "unsigned";
  switch (precision) {
    case 8: return fmt::format("{} char", sign);
    case 16: return fmt::format("{} short", sign);
    case 32: return fmt::format("{} int", sign);
    case 64: return fmt::format("{} long", sign);
    default: break;
  }
  if (precision > 8 && (precision & (precision - 1)) == 0)
    return fmt::format("{}int{}_t", is_signed ? "" : "u", precision);
  return fmt::format("<unnamed-{}:{}>", sign, precision);
}

std::string bitint_name(std::int64_t precision, bool is_signed) {
  return fmt::format("{}_BitInt({})", is_signed ? "" : "unsigned ", precision);
}

bool is_tagged(Type type) { return type.is_record() || type.is(TypeKind::enumeral_type); }

std::string_view value_of_enumerator(Type type, std::string_view name) {
  for (const Attribute each : type.layout().items(Key::enumerators)) {
    if (each.record().text(Key::name) == name) return each.record().text(Key::value);
  }
  return {};
}

std::int64_t address_space_of(Type type) {
  for (; type && type.wrapped(); type = type.wrapped()) {
    if (const auto space = type.attributes().number(Key::address_space)) return *space;
  }
  return 0;
}

}  // namespace

void Notation::name(Value declaration) {
  if (declaration.is(RegisterKind::result_decl)) return put("<retval>");
  if (const std::string_view identifier = identifier_of(declaration); !identifier.empty())
    return put(identifier);
  const auto numbered = [&] { out_.numbered("D.", Series::declaration, declaration.id().index); };
  if (declaration.is(RegisterKind::label_decl)) return put("<"), numbered(), put(">");
  if (!declaration.is_global()) return numbered();
  out_.either(numbered, [&] {
    out_.numbered(anonymous_prefix, Series::anonymous_name, ~std::uint64_t{declaration.id().index});
  });
}

void Notation::reference(const Node& node) {
  if (node.form == Node::Form::stand_in) {
    const std::string_view variable = node.op.attributes().text(Key::variable_name);
    if (variable.empty())
      out_.unsupported("the export does not identify an unnamed variable without storage");
    return put(variable);
  }
  const Node temporary = temporary_of(node.value);
  if (!temporary) return name(node.value);
  out_.either([&] { name(node.value); }, [&] { write(temporary); });
}

void Notation::field_name(Type record, std::int64_t member) {
  const std::string_view name = record.fields()[member].record().text(Key::name);
  if (!name.empty()) return put(name);
  out_.numbered("D.", Series::declaration, (record.stripped().id().index + std::uint64_t{1}) << 32 | member);
}

void Notation::declaration(const Declared& declared) {
  if (declared.value) return variable(declared.value);
  const Attributes entry = declared.entry;
  const std::string_view code = entry.text(Key::code);
  const std::string_view name = entry.text(Key::name);
  const Type declared_type = entry.type(Key::type);
  if (entry.flag(Key::enumerator)) {
    type(declared_type), put(" "), put(name), put(" = ");
    put(integer_text(value_of_enumerator(declared_type, name), {}));
  } else if (declared_type) {
    type_declaration(entry);
  } else if (code == "label_decl") {
    put("void "), put(name), maybe(" = <<< error >>>");
  } else if (code == "namespace_decl") {
    put("void "), put(name);
  } else {
    maybe("void "), put(fmt::format("<<< Unknown tree: {} >>>", code));
    out_.rarely(
        [&] { put("="), out_.unsupported("the export does not keep what a using-declaration names"); });
  }
  put(";");
}

void Notation::variable(Value declared) {
  const Attributes attributes = declared.attributes();
  if (declared.is(RegisterKind::label_decl))
    return put("void "), name(declared), maybe(" = <<< error >>>"), put(";");
  const bool is_function = declared.is(RegisterKind::function_decl);
  const bool is_static_local = attributes.text(Key::linkage) == "none";
  if (attributes.flag(Key::register_)) put("register ");
  if (declared.is_global() && !is_static_local) {
    // The export describes the entity as the unit ends, not as this declaration has it.
    out_.either([&] { put("extern "); }, [&] { maybe("static "); });
  } else if (declared.is_global() || is_function) {
    put("static ");
  }
  if (is_function) {
    type(declared.type().returns()), put(" "), name(declared);
    out_.either([&] { parameters(declared.type()); },
                [&] { is_cxx_ ? parameters(declared.type()) : put(" ()"); });
    return put(";");
  }
  declarator(declared.type(), [&] { name(declared); });
  if (attributes.flag(Key::register_) && attributes.has(Key::asm_name))
    put(" __asm__ (*"), put(attributes.text(Key::asm_name)), put(")");
  if (const Node initializer = initializer_of(declared)) {
    const auto initialized = [&] { put(" = "), write(initializer); };
    declared.is_global() && !is_static_local ? void(out_.rarely(initialized)) : initialized();
  }
  if (is_folded_literal(declared)) out_.rarely([&] { put(" = "), out_.unsupported(folded_literal_cause); });
  if (const Node expansion = expansion_of(declared)) {
    put(" [value-expr: "), write(expansion), put("]");
  } else if (attributes.flag(Key::no_storage) && declared.type().is(TypeKind::opaque_type)) {
    out_.unsupported("the export does not keep what a pack of structured bindings stands for");
  } else if (attributes.flag(Key::no_storage)) {
    // A constant capture whose field GCC has since taken out of the closure.
    put(fmt::format(" [value-expr: __closure->__{}]", declared.name()));
  }
  put(";");
}

void Notation::declarator(const Qualified& declared, const Output::Write& write_name) {
  Qualified innermost = declared;
  while (innermost.type && innermost.type.is(TypeKind::array_type)) innermost = innermost.element();
  type(innermost), put(" "), write_name();
  domains(declared.type);
}

void Notation::type_declaration(Attributes entry) {
  const Type declared = entry.type(Key::type);
  put("typedef ");
  // The linkage of a type's own name means nothing.
  if (is_cxx_) out_.rarely([&] { put("extern "); });
  declarator(declared, [&] {
    if (entry.has(Key::name)) return put(entry.text(Key::name));
    const auto described = [&] {
      put(declared.is(TypeKind::union_type) ? "union" : "struct "), type(declared);
    };
    const auto anonymous = [&] {
      out_.numbered(anonymous_prefix, Series::anonymous_name, declared.stripped().id().index);
    };
    // GCC writes nothing for one that has no location.
    const auto nameless = [&] { maybe("<anon>"); };
    is_cxx_&& is_tagged(declared) ? anonymous() : out_.either(described, nameless);
  });
}

void Notation::qualifiers(const Qualified& qualified) {
  if (qualified.qualifiers & Qualified::atomic) put("atomic ");
  if (qualified.qualifiers & Qualified::const_) put("const ");
  if (qualified.qualifiers & Qualified::volatile_) put("volatile ");
  if (const std::int64_t space = address_space_of(qualified.type))
    put(fmt::format("<address-space-{}> ", space));
}

void Notation::type(const Qualified& qualified) {
  const Type whole = qualified.type;
  if (!whole) return put("void");
  if (!out_.visit({})) return;
  with_enough_stack([&] {
    const Type named = named_part(whole);
    switch (whole.stripped().kind()) {
      case TypeKind::pointer_type:
      case TypeKind::reference_type: return pointer(qualified);
      case TypeKind::function_type:
      case TypeKind::method_type: return function_type(whole, whole, "");
      case TypeKind::array_type: {
        Qualified innermost = qualified;
        while (innermost.type.is(TypeKind::array_type)) innermost = innermost.element();
        // An array type may repeat the qualifiers of its elements.
        const auto plain = [&] { type(innermost), domains(whole); };
        return innermost.qualifiers == 0 ? plain()
                                         : out_.either(plain, [&] { qualifiers(innermost), plain(); });
      }
      case TypeKind::offset_type:
      case TypeKind::nullptr_type:
        return put(fmt::format("<<< Unknown tree: {} >>>", name_of(whole.stripped().kind())));
      case TypeKind::opaque_type:
        return put(fmt::format("<<< Unknown tree: {} >>>", whole.layout().text(Key::code)));
      case TypeKind::record_type:
      case TypeKind::union_type:
        qualifiers(qualified), put(whole.is(TypeKind::union_type) ? "union " : "struct ");
        return or_typedef(qualified, [&] {
          if (!named.name().empty() || (is_cxx_ && named.location())) return type_name(whole);
          // To evaluate the sizes in a cast, C declares the record as a type without a name.
          out_.either([&] { record_body(whole); }, [&] { put("<anon>"); });
        });
      default:
        qualifiers(qualified);
        return or_typedef(qualified, [&] {
          named.name().empty() && !(is_cxx_ && is_tagged(whole)) ? unnamed_scalar(named) : type_name(whole);
        });
    }
  });
}

void Notation::type_name(Type whole) {
  const Type named = named_part(whole);
  const auto anonymous = [&] {
    out_.numbered(anonymous_prefix, Series::anonymous_name, whole.stripped().id().index);
  };
  const auto own = [&] { put(named.name()); };
  if (named.name().empty()) return anonymous();
  // GCC leaves out the names of its built-in records.
  if (whole.is_record() && !named.location()) return out_.either(own, [] {});
  // An unnamed class takes the name of its typedef only when that is declared.
  is_cxx_&& is_tagged(whole) ? out_.either(own, anonymous) : own();
}

void Notation::or_typedef(const Qualified& qualified, const Output::Write& write_name) {
  out_.either(write_name, [&] {
    const std::vector<std::string_view> names = context_.lost_names.of(qualified);
    if (!std::ranges::any_of(names, [&](std::string_view name) { return out_.rarely([&] { put(name); }); }))
      out_.reject();
  });
}

void Notation::unnamed_scalar(Type scalar) {
  switch (scalar.kind()) {
    case TypeKind::integer_type: return put(integer_name(scalar.precision(), scalar.is_signed()));
    case TypeKind::vector_type:
      return put(fmt::format("vector({}) ", scalar.length().value_or(0))), type(scalar.element());
    case TypeKind::complex_type: return put("__complex__ "), type(scalar.element());
    case TypeKind::real_type: return put(fmt::format("<float:{}>", scalar.precision()));
    case TypeKind::void_type: return put("void");
    case TypeKind::boolean_type:
      return put(
          fmt::format("<{}-boolean:{}>", scalar.is_signed() ? "signed" : "unsigned", scalar.precision()));
    case TypeKind::bitint_type: return put(bitint_name(scalar.precision(), scalar.is_signed()));
    default: return put("<unnamed type>");
  }
}

void Notation::pointer(const Qualified& qualified) {
  const Type whole = qualified.type;
  const std::string_view sign = whole.is(TypeKind::pointer_type) ? "*" : "&";
  if (whole.pointee().is(TypeKind::function_type)) return function_type(whole.pointee(), qualified, sign);
  type(whole.pointee()), put(" "), put(sign);
  if (qualified.qualifiers & Qualified::const_) put(" const");
  if (qualified.qualifiers & Qualified::volatile_) put(" volatile");
  if (qualified.qualifiers & Qualified::restrict_) put(" restrict");
  if (const std::int64_t space = address_space_of(whole)) put(fmt::format(" <address-space-{}>", space));
  if (whole.layout().flag(Key::can_alias_all)) put(" {ref-all}");
}

/// `whole` is the function type, or with a `sign` the pointer to it.
void Notation::function_type(Type function, const Qualified& whole, std::string_view sign) {
  type(function.returns()), put(" ");
  if (!sign.empty()) put("("), put(sign);
  if (const Type owner = function.layout().type(Key::class_)) type_name(owner), put("::");
  if (const Type named = named_part(whole.type); !named.name().empty()) {
    named.location() ? put(named.name()) : maybe(named.name());
  } else {
    or_typedef(whole, [&] { put("<"), out_.numbered("T", Series::type, whole.type.id().index), put(">"); });
  }
  if (!sign.empty()) put(")");
  parameters(function);
}

void Notation::parameters(Type function) {
  const Attributes flags = function.layout();
  const bool is_open = flags.flag(Key::variadic) || flags.flag(Key::unprototyped);
  put(" (");
  bool is_first = true;
  for (const Attribute parameter : function.parameters()) {
    if (!std::exchange(is_first, false)) put(", ");
    type(parameter.type());
  }
  put(is_first ? (is_open ? ")" : "void)") : (is_open ? ", ...)" : ")"));
}

void Notation::domains(Type array) {
  for (; array && array.is(TypeKind::array_type); array = array.element()) {
    const std::optional<std::int64_t> length = array.length();
    if (length > 0) {
      // An array may have been completed after this function.
      out_.either([&] { put(fmt::format("[{}]", *length)); }, [&] { put("[<unknown>]"); });
    } else if (length) {
      out_.either([&] { put("[0:]"); },
                  [&] { put("[0:"), put(integer_text("18446744073709551615", {})), put("]"); });
    } else if (const Node bound = context_.bounds.of(array)) {
      put("[0:"), write(bound), put("]");
    } else if (array.layout().flag(Key::variable)) {
      put("[0:"), out_.unsupported("the export does not hold the bound of a variable-length array type"),
          put("]");
    } else {
      out_.either([&] { put("[<unknown>]"); }, [&] { put("[0:]"); });
    }
  }
}

void Notation::record_body(Type record) {
  // GCC leaves out the fields that would make it print the record again.
  const auto repeats = [&](Type field) {
    return field == record || (field.is(TypeKind::pointer_type) && field.pointee() == record);
  };
  if (std::ranges::find(open_records_, record.stripped()) != open_records_.end())
    return out_.unsupported("an unnamed record contains itself");
  open_records_.push_back(record.stripped());
  new_line(), put("{");
  ++depth_;
  for (std::size_t member = 0; member < record.fields().size(); ++member) {
    const Attributes field = record.fields()[member].record();
    if (repeats(field.type(Key::type))) continue;
    new_line(), field_type(field, [&] { field_name(record, static_cast<std::int64_t>(member)); }), put(";");
  }
  --depth_, new_line(), put("}");
  open_records_.pop_back();
}

/// GCC replaces the declared type of a bit-field by an integer type of its width.
void Notation::field_type(Attributes field, const Output::Write& write_name) {
  const Type declared = field.type(Key::type);
  const std::optional<std::int64_t> width = field.number(Key::width);
  if (!width || width == declared.precision()) return declarator(declared, write_name);
  const bool is_signed = declared.is_signed();
  const std::string_view standard = width == 16   ? (is_signed ? "short int" : "short unsigned int")
                                    : width == 32 ? (is_signed ? "int" : "unsigned int")
                                                  : (is_signed ? "long int" : "long unsigned int");
  const std::string usual =
      declared.is(TypeKind::bitint_type) ? bitint_name(*width, is_signed) : integer_name(*width, is_signed);
  qualifiers(declared);
  out_.either([&] { put(usual), put(" "), write_name(); }, [&] { put(standard), put(" "), write_name(); });
}

}  // namespace optree::dump
