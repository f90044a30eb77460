#include "query/unit.h"

#include <unordered_set>

#include "diff/hashes.h"
#include "optree/views.h"
#include "query/entities.h"

namespace optree {
namespace {

Hash hash_of(std::string_view name, const Location& location) {
  return mix(mix(mix(0, name), location.caret.line), location.caret.column);
}

/// Macros number reserved names with `__COUNTER__`, which differs from unit to unit.
bool has_stable_name(Value value) {
  return !value.name().empty() && !value.name().starts_with("__") &&
         !value.attributes().flag(Key::artificial);
}

/// Tells apart two texts that stand at one place. Optimization rewrites some of any large piece of code, so
/// operators and constants count only where there are too few declarations to go by.
class Digest {
 public:
  explicit Digest(const Module& module) : module_(module) {}

  void add_file(FileId file) {
    for (const Type type : module_.types()) {
      if (type.location().file != file || !is_declared_type(type)) continue;
      declare(type.name(), type.location());
      for (const Key list : {Key::fields, Key::enumerators}) {
        for (const Attribute item : type.attributes().items(list))
          outline_ += mix(0, item.record().text(Key::name));
      }
    }
    for (const Op definition : module_.definitions()) {
      const Value defined = definition.operand(0);
      if (defined && defined.location().file == file && !repeats_origin(definition))
        add_definition(definition);
    }
  }

  void add_definition(Op definition) {
    const Value defined = definition.operand(0);
    if (has_stable_name(defined)) declare(defined.name(), defined.location());
    const std::string_view file = base_name(module_.file(defined.location().file).path);
    for (const Op op : definition.subtree()) {
      for (const Value operand : op.operands()) {
        if (operand.is_global()) mention(operand);
      }
      for (const Value local : op.registers()) {
        if (has_stable_name(local)) declare(local.name(), local.location());
      }
      details_ += detail_of(op, file);
    }
  }

  /// `enough` declarations, with equal names, lines and columns, are no coincidence.
  std::string text(std::size_t enough) const {
    return std::to_string(outline_ + (declarations_ < enough ? details_ : 0));
  }

 private:
  void declare(std::string_view name, const Location& location) {
    outline_ += hash_of(name, location);
    ++declarations_;
  }

  /// Optimization folds constants and the library's functions away, but not the project's own.
  void mention(Value global) {
    if (!mentioned_.insert(global.id().index).second || !has_stable_name(global)) return;
    const bool stays = global.is(RegisterKind::function_decl) && !global.attributes().flag(Key::builtin) &&
                       !module_.in_system_header(global.location());
    (stays ? outline_ : details_) += mix(0, global.name());
  }

  static Hash detail_of(Op op, std::string_view file) {
    if (op.is(Kind::string_cst) || op.is(Kind::integer_cst) || op.is(Kind::real_cst)) {
      // `__FILE__` is the path by which this unit came to the file.
      const std::string_view value = op.attributes().text(Key::value);
      return value.find(file) == std::string_view::npos ? mix(1, value) : 0;
    }
    if (op.is(Kind::call_expr)) return hash_of("", op.location());
    if (const FieldAccess access{op}) return mix(2, access.name());
    return op.operands().size() == 2 ? mix(3, name_of(op.kind())) : 0;
  }

  const Module& module_;
  Hash outline_ = 0;
  Hash details_ = 0;
  std::size_t declarations_ = 0;
  std::unordered_set<std::uint32_t> mentioned_;
};

constexpr std::size_t enough_for_source = 32;
constexpr std::size_t enough_for_function = 4;

}  // namespace

const std::string& QueriedUnit::fingerprint(FileId file) {
  const auto [entry, is_new] = fingerprints_.try_emplace(file.index);
  if (is_new && file && is_source(module_, file) && !module_.file(file).path.starts_with('/')) {
    Digest digest(module_);
    digest.add_file(file);
    entry->second = digest.text(enough_for_source);
  }
  return entry->second;
}

std::string QueriedUnit::place_key(const Location& location) {
  return key_of(module_, location) + fingerprint(location.file) + '\n';
}

const Party& QueriedUnit::party_of(Value declaration) {
  declaration = as_written(declaration);
  const auto [entry, is_new] = parties_.try_emplace(declaration.id().index);
  Party& party = entry->second;
  if (!is_new) return party;
  party.identity = party.name = display_name(declaration);
  if (declaration.attributes().text(Key::linkage) == "external") return party;
  const Location location = declaration.location();
  party.identity += place_key(location);
  const bool is_in_header = declaration.is_global() && location && !is_source(module_, location.file) &&
                            !module_.in_system_header(location);
  if (const Op definition = is_in_header ? declaration.definition() : Op()) {
    Digest digest(module_);
    digest.add_definition(definition);
    party.identity += digest.text(enough_for_function);
  }
  return party;
}

Origin QueriedUnit::origin(std::string subject, std::string form) const {
  return {std::move(subject), std::move(form), std::string(module_.unit().text(Key::source)), export_path_};
}

Origin QueriedUnit::origin(const Location& location, Value owner) {
  if (!location) return {};
  const std::string file = place_of(module_, location).file;
  if (is_source(module_, location.file)) return origin(file, fingerprint(location.file));
  const Party& party = party_of(owner);
  return origin(file + key_of(module_, as_written(owner).location()) + party.name, party.identity);
}

std::span<const Type> QueriedUnit::typedefs_named(std::string_view name) {
  if (!typedefs_) {
    typedefs_.emplace();
    for (const Type type : module_.types()) {
      if (type.kind() == TypeKind::typedef_type) (*typedefs_)[type.name()].push_back(type);
    }
  }
  const auto found = typedefs_->find(name);
  return found == typedefs_->end() ? std::span<const Type>() : found->second;
}

}  // namespace optree
