// The commands that ask a question of many exports and print a list.
#include "cli/command.h"
#include "optree/query.h"
#include "query/reports.h"

namespace optree::cli {
namespace {

class Query : public Command {
 protected:
  void declare_inputs(Arguments& arguments) {
    arguments.paths(paths_);
    arguments.json(as_json_);
  }
  static void declare_each(Arguments& arguments, NameQuery& query) {
    arguments.flag("--each", query.each, "Take all that the name matches, even if it is ambiguous");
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
    arguments.optional("--to", to_.name, "Only the calls of this function, and where its address is taken");
    arguments.optional("--from", from_.name, "Only the calls that this function makes");
    declare_each(arguments, to_);
    declare_inputs(arguments);
  }
  ExitStatus run() override { return report(find_calls(paths(), to_, {from_.name, to_.each}), "no calls"); }

 private:
  NameQuery to_;
  NameQuery from_;
};

class Uses : public Query {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("NAME", query_.name, "A variable, function::local or type::field");
    declare_each(arguments, query_);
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
    declare_each(arguments, query_);
    declare_inputs(arguments);
  }
  ExitStatus run() override { return report(find_layouts(paths(), query_), "no records"); }

 private:
  NameQuery query_;
};

class Declarations : public Query {
 public:
  void declare(Arguments& arguments) override {
    arguments.optional("--file", query_.file, "Only what is declared in a file whose path ends so");
    arguments.flag("--all", query_.all, "Also what lies in system headers");
    declare_inputs(arguments);
  }
  ExitStatus run() override {
    return report(find_declarations(paths(), query_), "no declarations outside system headers; see --all");
  }

 private:
  DeclarationQuery query_;
};

const Registration<Calls> calls("calls", "List the calls to or from a function");
const Registration<Uses> uses("uses", "List the reads and writes of a variable or field");
const Registration<Layouts> layout("layout", "Show the offsets, holes and padding of a type");
const Registration<Declarations> decls("decls",
                                       "List the functions, variables, types and enumerators of a header");

}  // namespace
}  // namespace optree::cli
