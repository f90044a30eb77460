#include "project/program.h"

#include "exports/exports.h"
#include "io/export_head.h"
#include "io/file_kind.h"
#include "project/image.h"
#include "system/parallel.h"

namespace optree {

Program::Program(std::span<const std::string> paths, ProjectOptions options)
    : options_(std::move(options)), freshness_(options_.is_old) {
  for (std::string& path : find_exports(paths)) units_.push_back({std::move(path)});
  auto image = options_.image.empty() ? nullptr : std::make_unique<Image>(options_.image);
  in_parallel(units_.size(), [&](std::size_t index) { open(units_[index]); });
  files_.finish();
  for (const UnitFile& unit : units_) formats_.insert(unit.format);
  if (!image) return;
  for_each_unit([&](UnitIdentity& unit) { image->add(unit); });
  linker_ = std::make_unique<Linker>();
  image->finish(*linker_);
  has_linked_types_ = true;
  image_ = std::move(image);
  for (std::size_t index = 0; index < units_.size(); ++index) {
    if (has_unit(index)) return;
  }
  throw Error("no export defines a symbol of " + options_.image);
}

Program::~Program() = default;

// The start of each export lists its files, which is all that identities need to know of the other units.
void Program::open(UnitFile& unit) {
  const bool is_kept = units_.size() == 1 || !has_content(unit.path);
  auto module = std::make_shared<Module>(is_kept ? Module() : parse_head(read_export_head(unit.path)));
  if (!module->unit()) *module = load_sound(unit.path, &freshness_);
  files_.add(*module, unit.path);
  unit.source = module->unit().text(Key::source);
  unit.format = module->version();
  if (is_kept) unit.module = std::move(module);
}

void Program::prepare_with(std::function<void(Module&)> prepare) {
  prepare_ = std::move(prepare);
  for (const UnitFile& unit : units_) {
    if (unit.module) prepare_(*unit.module);
  }
}

bool Program::has_unit(std::size_t index) const { return !image_ || image_->has_unit(index); }

bool Program::has(UnitIdentity& unit, Value global) const {
  if (!image_) return true;
  // A static local and a nested function are a part of their function.
  while (global && (!global.is_global() || global.attributes().is(Linkage::none))) {
    const Value outer =
        global.is_global() ? global.attributes().global(Key::function) : context_of(global.owner()).owner;
    global = outer != global ? outer : Value();
  }
  return !global || image_->has(unit.reference(global));
}

void Program::with_unit(std::size_t index, const Job& job) {
  const UnitFile& file = units_[index];
  const auto module =
      file.module ? file.module : std::make_shared<Module>(load_sound(file.path, &freshness_));
  if (prepare_ && !file.module) prepare_(*module);
  UnitIdentity unit(*module, files_, file.path, index);
  job(unit);
}

void Program::for_each_unit(const Job& job) {
  in_parallel(units_.size(), [&](std::size_t index) {
    if (has_unit(index)) with_unit(index, job);
  });
}

const Linker& Program::link(const Job& job, bool with_types) {
  if (linker_ && (has_linked_types_ || !with_types)) return for_each_unit(job), *linker_;
  auto linker = std::make_unique<Linker>();
  for_each_unit([&](UnitIdentity& unit) {
    linker->add(UnitSymbols(unit, with_types));
    job(unit);
  });
  has_linked_types_ = with_types;
  return *(linker_ = std::move(linker));
}

const Linker& Program::linker() {
  const std::scoped_lock held(link_lock_);
  return has_linked_types_ ? *linker_ : link([](UnitIdentity&) {}, true);
}

void Program::add_message(MessageKey key, std::size_t unit, std::string text) {
  const std::scoped_lock held(messages_lock_);
  const auto [entry, is_new] = messages_.try_emplace(std::move(key));
  if (is_new || unit < entry->second.first) entry->second = {unit, std::move(text)};
}

std::string Program::messages() const {
  const std::scoped_lock held(messages_lock_);
  std::string text;
  for (const auto& [key, message] : messages_) text += message.second;
  return text;
}

LoneUnit::LoneUnit(const Module& module) : identity_(module, files_, path_, 0) {
  files_.add(module, path_);
  files_.finish();
}

}  // namespace optree
