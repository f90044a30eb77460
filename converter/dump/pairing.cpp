#include "dump/pairing.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "dump/cxx_names.h"
#include "dump/names.h"
#include "optree/stack.h"

namespace optree::dump {
namespace {

/// A function comes before those nested in it, and of these the last comes first.
void add_with_nested(Op definition, std::vector<Op>& functions) {
  functions.push_back(definition);
  std::vector<Op> nested;
  walk(
      definition,
      [&](Op op) {
        if (op == definition || !op.is(Kind::function_decl)) return true;
        nested.push_back(op);
        return false;
      },
      [](Op) {});
  for (auto each = nested.rbegin(); each != nested.rend(); ++each)
    with_enough_stack([&] { add_with_nested(*each, functions); });
}

class Pairer {
 public:
  Pairer(const Module& module, std::span<const DumpedFunction> dumped)
      : module_(module),
        dumped_(dumped),
        pairing_{std::vector<Op>(dumped.size()), std::vector<bool>(dumped.size()), {}} {}

  Pairing pair() {
    for (const Attribute item : module_.unit().items(Key::left_out)) {
      if (static_cast<std::size_t>(item.number()) < dumped_.size()) pairing_.is_outside[item.number()] = true;
    }
    std::vector<Op> unpaired = functions_in_dump_order(module_);
    std::erase_if(unpaired,
                  [&](Op definition) { return !is_ever_dumped(definition) || pair_by_position(definition); });
    pair_by_name(unpaired);
    if (!is_original_stage(module_)) infer_scope();
    return std::move(pairing_);
  }

 private:
  /// To spell a signature that holds `decltype([] {})`, GCC builds the lambda again and dumps its functions.
  /// It then writes the last name that they needed in the place of the signature.
  bool has_stale_heading(std::size_t index) const {
    if (index == 0) return false;
    const DumpedFunction& before = dumped_[index - 1];
    const std::string_view name = dumped_[index].heading.name;
    return before.heading.name.find("<lambda") != std::string_view::npos &&
           (name == before.heading.name || before.body.find(name) != std::string_view::npos);
  }

  bool fits(std::size_t index, Value function) const {
    const DumpHeading& heading = dumped_[index].heading;
    const std::string name = without_universal_names(heading.name);
    if (!module_.is_cxx()) return name == function.name();
    const std::string_view symbol = heading.symbol.substr(heading.symbol.starts_with('*') ? 1 : 0);
    if (!symbol.empty() && symbol == function.attributes().text(Key::symbol)) return true;
    const std::vector<std::string> names = names_in(name);
    return std::ranges::find(names, own_name(function)) != names.end() || has_stale_heading(index);
  }

  bool pair_by_position(Op definition) {
    const auto position =
        static_cast<std::size_t>(definition.attributes().number(Key::position).value_or(-1));
    if (position >= dumped_.size() || pairing_.definitions[position] ||
        !fits(position, definition.operand(0)))
      return false;
    pairing_.definitions[position] = definition;
    return true;
  }

  // From the end, since a `gnu_inline` body is dumped too before the definition that replaces it.
  void pair_by_name(const std::vector<Op>& unpaired) {
    if (unpaired.empty()) return;
    std::unordered_map<std::string, std::vector<std::size_t>> by_name;
    for (const bool is_outside : {true, false}) {
      for (std::size_t index = 0; index < dumped_.size(); ++index) {
        if (pairing_.definitions[index] || pairing_.is_outside[index] != is_outside) continue;
        const std::string name = without_universal_names(dumped_[index].heading.name);
        for (const std::string& key : module_.is_cxx() ? names_in(name) : std::vector{name})
          by_name[key].push_back(index);
      }
    }
    for (auto definition = unpaired.rbegin(); definition != unpaired.rend(); ++definition) {
      const Value function = definition->operand(0);
      std::vector<std::size_t>& candidates =
          by_name[module_.is_cxx() ? own_name(function) : std::string(function.name())];
      while (!candidates.empty() && pairing_.definitions[candidates.back()]) candidates.pop_back();
      candidates.empty() ? pairing_.not_in_dump.push_back(*definition)
                         : void(pairing_.definitions[candidates.back()] = *definition);
    }
    std::ranges::reverse(pairing_.not_in_dump);
  }

  /// The default stage does not list what it leaves out. But it has the body of each function that it
  /// declares.
  void infer_scope() {
    std::unordered_map<std::string_view, bool> is_defined;
    for (const Value global : module_.globals()) is_defined.emplace(global.name(), false);
    for (const Op definition : pairing_.definitions) {
      if (definition) is_defined[definition.operand(0).name()] = true;
    }
    const bool has_all = module_.unit().text(Key::scope) == "all";
    for (std::size_t index = 0; index < dumped_.size(); ++index) {
      if (pairing_.definitions[index]) continue;
      const auto found = is_defined.find(without_universal_names(dumped_[index].heading.name));
      pairing_.is_outside[index] = found == is_defined.end() ? !has_all : found->second;
    }
  }

  const Module& module_;
  std::span<const DumpedFunction> dumped_;
  Pairing pairing_;
};

}  // namespace

bool is_original_stage(const Module& module) { return module.unit().text(Key::stage) == "original"; }

std::vector<Op> functions_in_dump_order(const Module& module) {
  std::vector<Op> functions;
  for (const Op definition : module.definitions()) {
    if (!definition.is(Kind::function_decl)) continue;
    module.is_cxx() ? functions.push_back(definition) : add_with_nested(definition, functions);
  }
  return functions;
}

bool is_ever_dumped(Op definition) {
  const Attributes function = definition.operand(0).attributes();
  return !function.has(Key::variant) && !function.flag(Key::consteval_);
}

Pairing pair_functions(const Module& module, std::span<const DumpedFunction> dumped) {
  return Pairer(module, dumped).pair();
}

}  // namespace optree::dump
