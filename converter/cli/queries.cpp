// The commands that ask a question of many exports and print a list.
#include "cli/command.h"
#include "optree/error.h"
#include "optree/query.h"
#include "query/reports.h"

namespace optree::cli {
namespace {

/// An option that narrows the answer. An empty value, as from an unset shell variable, must not widen it.
class Filter {
 public:
  explicit Filter(std::string option) : option_(std::move(option)) {}

  void declare(Arguments& arguments, const std::string& help) { arguments.optional(option_, value_, help); }
  /// Empty if the option is absent.
  std::string value() const {
    if (value_.empty()) throw Error(option_ + " needs a name, but its value is empty");
    return value_.front() == absent ? "" : value_;
  }

 private:
  static constexpr char absent = '\0';  ///< No argument can hold it.

  std::string option_;
  std::string value_ = {absent};
};

class Query : public Command {
 protected:
  void declare_inputs(Arguments& arguments) {
    arguments.paths(paths_);
    arguments.json(as_json_);
  }
  static void declare_each(Arguments& arguments, bool& each) {
    arguments.flag("--each", each, "Take all that the name matches, even if it is ambiguous");
  }
  const std::vector<std::string>& paths() const { return paths_; }

  template <typename Item>
  ExitStatus report(const std::vector<Item>& items, std::string_view if_none) const {
    output(as_json_ ? as_json(items) : as_text(items));
    if (items.empty() && !as_json_) complain(if_none);
    return fine;
  }

 private:
  std::vector<std::string> paths_;
  bool as_json_ = false;
};

class Calls : public Query {
 public:
  void declare(Arguments& arguments) override {
    to_.declare(arguments, "Only the calls of this function, and where its address is taken");
    from_.declare(arguments, "Only the calls that this function makes");
    declare_each(arguments, each_);
    declare_inputs(arguments);
  }
  ExitStatus run() override {
    return report(find_calls(paths(), {to_.value(), each_}, {from_.value(), each_}), "no calls");
  }

 private:
  Filter to_{"--to"};
  Filter from_{"--from"};
  bool each_ = false;
};

class Uses : public Query {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("NAME", query_.name, "A variable, function::local or type::field");
    declare_each(arguments, query_.each);
    declare_inputs(arguments);
  }
  ExitStatus run() override { return report(find_uses(paths(), query_), "no uses"); }

 private:
  NameQuery query_;
};

class Layouts : public Query {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("TYPE", query_.name, "A struct, class, union, enum or typedef; * is every record");
    declare_each(arguments, query_.each);
    declare_inputs(arguments);
  }
  ExitStatus run() override { return report(find_layouts(paths(), query_), "no records"); }

 private:
  NameQuery query_;
};

class Declarations : public Query {
 public:
  void declare(Arguments& arguments) override {
    file_.declare(arguments, "Only what is declared in a file whose path ends so");
    arguments.flag("--all", query_.all, "Also what lies in system headers");
    declare_inputs(arguments);
  }
  ExitStatus run() override {
    query_.file = file_.value();
    return report(find_declarations(paths(), query_), "no declarations outside system headers; see --all");
  }

 private:
  Filter file_{"--file"};
  DeclarationQuery query_;
};

const Registration<Calls> calls("calls", "List the calls to or from a function");
const Registration<Uses> uses("uses", "List the reads and writes of a variable or field");
const Registration<Layouts> layout("layout", "Show the offsets, holes and padding of a type");
const Registration<Declarations> decls("decls",
                                       "List the functions, variables, types and enumerators of a header");

}  // namespace
}  // namespace optree::cli
