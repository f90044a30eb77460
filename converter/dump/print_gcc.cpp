#include "optree/print_gcc.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "dump/constants.h"
#include "dump/lowering.h"
#include "dump/notation.h"
#include "dump/pairing.h"
#include "model/text.h"
#include "names/functions.h"
#include "optree/error.h"

namespace optree {
namespace {

class Printer final : public dump::Output {
 public:
  // The notation writes a shared value out at each use, which can double the text at each level.
  Printer(const Module& module, const std::function<void(std::string_view)>& sink)
      : module_(module), sink_(sink), visits_left_(100 * module.id_limit() + 100000) {}

  void put(std::string_view text) override { text_ += printable(text); }
  void verbatim(std::string_view text) override { put(text); }

  void new_line(int depth) override {
    constexpr int deepest_indent = 40;
    (text_ += '\n').append(2 * std::min(depth, deepest_indent), ' ');
  }

  void numbered(std::string_view prefix, dump::Series series, std::uint64_t identity) override {
    auto& numbers = numbers_[static_cast<std::size_t>(series)];
    text_ += fmt::format("{}{}", prefix, numbers.try_emplace(identity, numbers.size() + 1).first->second);
  }

  void real(std::string_view exact) override { put(dump::real_text(exact, dump::text_digits)); }
  void callee(Value global) override { put(global.qualified_name()); }
  void either(const Write& usual, const Write&) override { usual(); }
  bool rarely(const Write&) override { return false; }
  void reject() override {}
  void repeatable(Op, const Write& write) override { write(); }
  void unsupported(std::string_view) override {}

  bool visit(Op op) override {
    if (visits_left_-- == 0)
      throw Error(
          module_.describe(op ? op.nearest_location() : Location()) +
          ": shared values make GCC's notation over 100 times as large as the tree; print it without --gcc");
    constexpr std::size_t piece = 1 << 16;
    if (text_.size() > piece) flush();
    return true;
  }

  void heading(Value function) {
    const Attributes attributes = function.attributes();
    new_line(0), put(";; Function ");
    put(attributes.has(Key::signature) ? attributes.text(Key::signature) : function.name());
    put(" ("), put(attributes.has(Key::symbol) ? attributes.text(Key::symbol) : "null"), put(")");
    text_ += "\n;; enabled by -tree-original\n\n\n";
  }

  void flush() { sink_(std::exchange(text_, {})); }

 private:
  const Module& module_;
  const std::function<void(std::string_view)>& sink_;
  std::size_t visits_left_;
  std::string text_;
  std::array<std::unordered_map<std::uint64_t, std::size_t>, 3> numbers_;
};

}  // namespace

void print_gcc(Module module, const PrintOptions& options,
               const std::function<void(std::string_view)>& sink) {
  if (!dump::is_original_stage(module)) dump::lower_control_flow(module);
  std::vector<Op> functions = dump::functions_in_dump_order(module);
  std::unordered_set<std::uint32_t> named;
  if (!options.function.empty()) {
    for (const Op definition : functions_called(module, options.function))
      named.insert(definition.id().index);
  }
  std::erase_if(functions, [&](Op definition) {
    if (!options.function.empty()) return !named.contains(definition.id().index);
    return !dump::is_ever_dumped(definition) ||
           (!options.all && module.in_system_header(definition.location()));
  });
  if (functions.empty() && !options.function.empty())
    throw Error("no function " + in_quotes(options.function) + " is defined in " + module.describe({}));
  const dump::Context context{.module = module, .is_default_stage = !dump::is_original_stage(module)};
  Printer printer(module, sink);
  for (const Op definition : functions) {
    printer.heading(definition.operand(0));
    dump::Notation(context, printer).function(definition);
    printer.new_line(0), printer.new_line(0);
  }
  printer.flush();
}

}  // namespace optree
