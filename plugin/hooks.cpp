// What GCC calls, and when. No exception leaves this file.
#include "destination.h"
#include "embed.h"
#include "provenance.h"
#include "unit.h"
// This one defines variables, so only this file includes it.
#include "plugin-version.h"

__attribute__((visibility("default"))) int plugin_is_GPL_compatible;

namespace optree::plugin {
namespace {

// The unit is never destroyed: the process ends soon after, and freeing it would only take time.
Options options;
std::optional<Destination> destination;
std::optional<Provenance> provenance;
Unit* unit = nullptr;
bool has_started = false;
void (*parse_file)() = nullptr;
void (*after_precompiled_header)() = nullptr;

template <typename Step>
void reporting(Step step) {
  try {
    step();
  } catch (const std::exception& failure) {
    error_at(UNKNOWN_LOCATION, "optree: %s", printable(failure.what()).c_str());
  }
}

/// Runs a step of the export unless the compile has failed: GCC hands over broken trees too.
template <typename Step>
void guarded(Step step) {
  if (!compile_failed()) reporting(step);
}

// GCC has no event for the end of parsing. By its next one, unused initializers and parameters are gone,
// and under -fsyntax-only there is none. So the front end's own entry point is wrapped.
void parse_and_collect() {
  parse_file();
  guarded([] { unit->end_of_parsing(); });
}

void collect_precompiled_header() {
  if (after_precompiled_header != nullptr) after_precompiled_header();
  guarded([] { unit->precompiled_header_loaded(); });
}

bool compiles_c_or_cxx() {
  const std::string_view language = lang_hooks.name;
  // The second run of -fcompare-debug repeats the first.
  return language.starts_with("GNU C") && !language.starts_with("GNU Cobol") && !flag_compare_debug &&
         !flag_preprocess_only && !exit_after_options;
}

// After a bad option or a missing source, GCC exits without starting the unit.
void remove_stale_export() {
  if (has_started) return;
  try {
    destination.emplace(options.out, find_invocation());
  } catch (const std::exception&) {
    // A path that cannot take an export holds none, and the compile has already failed.
    return;
  }
}

void start_unit(void*, void*) {
  has_started = true;
  if (!compiles_c_or_cxx()) return;
  reporting([] {
    const Invocation invocation = find_invocation();
    destination.emplace(options.out, invocation);
    provenance.emplace(invocation, destination->folder());
    unit = new Unit(options, std::string_view(lang_hooks.name).starts_with("GNU C++"));
    parse_file = std::exchange(lang_hooks.parse_file, parse_and_collect);
    after_precompiled_header = std::exchange(lang_post_pch_load, collect_precompiled_header);
  });
}

template <void (Unit::*step)(tree)>
void forward(void* data, void*) {
  if (unit != nullptr) guarded([&] { (unit->*step)(static_cast<tree>(data)); });
}

void mark_trees(void*, void*) {
  if (unit != nullptr) unit->mark_trees();
}

void finish_unit(void*, void*) {
  if (unit != nullptr && options.embed)
    guarded([] {
      provenance->add_to(unit->editor, true);
      embed(unit->module, unit->finish());
    });
}

void finish(void*, void*) {
  if (unit != nullptr)
    guarded([] {
      provenance->add_to(unit->editor, false);
      destination->write(unit->module, unit->finish());
    });
}

/// Such as "12.2.0 for x86_64-linux-gnu". The target is left out if GCC was configured without naming it.
std::string compiler_name(const plugin_gcc_version& version) {
  static constexpr std::string_view option = " --target=";
  const std::string_view arguments = version.configuration_arguments;
  std::string name = version.basever;
  const std::size_t at = arguments.rfind(option);
  if (at == std::string_view::npos) return name;
  const std::string_view rest = arguments.substr(at + option.size());
  return name.append(" for ").append(rest.substr(0, rest.find(' ')));
}

int initialize(const plugin_name_args& plugin, const plugin_gcc_version& running) {
  // The full check also compares configuration paths, and so rejects a compiler that was moved.
  if (compiler_name(running) != compiler_name(gcc_version)) {
    fprintf(stderr, "optree: this plugin is for GCC %s, not %s; build it with -DOPTREE_GCC=<that compiler>\n",
            compiler_name(gcc_version).c_str(), compiler_name(running).c_str());
    return 1;
  }
  reporting([&] {
    options = parse_options(plugin);
    if (compiles_c_or_cxx()) std::atexit(remove_stale_export);
  });
  static plugin_info about = {OPTREE_VERSION,
                              "Exports GENERIC as JSON. Options: out=PATH, scope=project|used|all, "
                              "stage=pre-genericize|original, embed"};
  register_callback(plugin.base_name, PLUGIN_INFO, nullptr, &about);
  const std::pair<plugin_event, plugin_callback_func> callbacks[] = {
      {PLUGIN_START_UNIT, start_unit},
      {PLUGIN_PRE_GENERICIZE, forward<&Unit::function_parsed>},
      {PLUGIN_FINISH_PARSE_FUNCTION, forward<&Unit::function_genericized>},
      {PLUGIN_FINISH_DECL, forward<&Unit::declared>},
      {PLUGIN_FINISH_TYPE, forward<&Unit::type_declared>},
      {PLUGIN_GGC_MARKING, mark_trees},
      {PLUGIN_FINISH_UNIT, finish_unit},
      {PLUGIN_FINISH, finish}};
  for (const auto& [event, callback] : callbacks)
    register_callback(plugin.base_name, event, callback, nullptr);
  return 0;
}

}  // namespace
}  // namespace optree::plugin

__attribute__((visibility("default"))) int plugin_init(plugin_name_args* plugin,
                                                       plugin_gcc_version* version) {
  return optree::plugin::initialize(*plugin, *version);
}
