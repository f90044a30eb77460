#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "optree/operation.h"

namespace optree {

/// The newest version of the file format, which the plugin writes.
inline constexpr int format_version = 2;

/// One translation unit. Owns all operations, values and types; handles stay valid when it is moved.
/// Any number of threads may read it while none edits it.
class Module {
  struct TypeAt {
    const detail::Storage* storage = nullptr;
    Type operator()(std::size_t index) const { return {storage, {static_cast<std::uint32_t>(index)}}; }
  };

 public:
  Module();

  /// The `module` operation.
  Op root() const { return op({0}); }
  Op::Children definitions() const { return root().body(); }
  Op::Registers globals() const { return root().registers(); }
  /// The global with a key such as "@main", or null.
  Value global(std::string_view key) const { return value({storage_->global_with_key(key)}); }
  detail::Sequence<TypeAt> types() const { return {{storage_.get()}, storage_->types.size()}; }
  /// The source, language, stage, target and options.
  Attributes unit() const { return attributes(storage_->unit); }
  /// The format version of the file that it came from, and so which facts the plugin recorded. Saving keeps
  /// it.
  int version() const { return storage_->version; }
  bool is_cxx() const { return unit().is(Language::cxx); }

  std::span<const File> files() const { return storage_->files; }
  std::span<const Macro> macros() const { return storage_->macros; }
  const File& file(FileId id) const {
    if (!id) detail::refuse_null("a file");
    return storage_->files[id.index];
  }
  const Macro& macro(MacroId id) const {
    if (!id) detail::refuse_null("a macro");
    return storage_->macros[id.index];
  }
  bool in_system_header(const Location& location) const { return location && file(location.file).system; }
  /// "file:line:column", safe to print; the unit's source for an empty location.
  std::string describe(const Location& location) const;

  Op op(OpId id) const { return {storage_.get(), id}; }
  Value value(ValueId id) const { return {storage_.get(), id}; }
  Type type(TypeId id) const { return {storage_.get(), id}; }
  Attributes attributes(ListId id) const { return {storage_.get(), id}; }
  std::string_view text(TextId id) const { return storage_->text(id); }
  Location location(LocationId id) const { return storage_->location(id); }
  /// Greater than the index of every operation and value, for sizing side tables.
  std::size_t id_limit() const { return storage_->nodes.size(); }

 private:
  friend class Editor;
  std::unique_ptr<detail::Storage> storage_;
};

}  // namespace optree
