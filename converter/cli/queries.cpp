// The commands that ask a question of many exports and print a list.
#include "cli/command.h"
#include "optree/error.h"
#include "optree/query.h"
#include "query/reports.h"

namespace optree::cli {
namespace {

class Query : public Command {
 protected:
  void declare_inputs(Arguments& arguments) {
    arguments.paths(paths_);
    arguments.image(image_);
    arguments.json(as_json_);
  }
  static void declare_each(Arguments& arguments, bool& each) {
    arguments.flag("--each", each, "Take all that the name matches, even if it is ambiguous");
  }
  Project& project() const { return open_project(paths_, image_); }

  template <typename Item>
  ExitStatus report(const std::vector<Item>& items, std::string_view if_none) const {
    output(as_json_ ? as_json(items) : as_text(items));
    if (items.empty() && !as_json_ && !if_none.empty()) complain(if_none);
    return fine;
  }

 private:
  std::vector<std::string> paths_;
  std::string image_;
  bool as_json_ = false;
};

class Calls : public Query {
 public:
  void declare(Arguments& arguments) override {
    arguments.filter("--to", to_, "Only the calls of this function or macro, and where its address is taken");
    arguments.filter("--from", from_, "Only the calls that this function makes");
    declare_each(arguments, each_);
    declare_inputs(arguments);
  }
  ExitStatus run() override {
    const optree::Calls calls = find_calls(project(), {to_, each_}, {from_, each_});
    report(calls.sites, calls.missing.empty() ? "no calls" : "");
    if (!calls.missing.empty()) complain("note: " + calls.missing);
    return fine;
  }

 private:
  std::string to_;
  std::string from_;
  bool each_ = false;
};

class FindUses : public Query {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("NAME", query_.name, "A variable, function::local, type::field, enumerator or type");
    arguments.filter("--access", access_,
                     "Only those that read, write or take the address: read, write, read-write or address");
    declare_each(arguments, query_.each);
    declare_inputs(arguments);
  }
  ExitStatus run() override {
    const std::optional<Access> access = wanted_access();
    Uses uses = find_uses(project(), query_);
    if (access)
      std::erase_if(uses.sites,
                    [&](const UseSite& site) { return !has(static_cast<Accesses>(site.access), *access); });
    // What GCC folds away writes nothing.
    if (access && has(static_cast<Accesses>(*access), Access::write)) uses.missing.clear();
    report(uses.sites, uses.missing.empty() ? "no uses" : "");
    if (!uses.missing.empty()) complain("note: " + uses.missing);
    return fine;
  }

 private:
  std::optional<Access> wanted_access() const {
    for (const Access access : {Access::read, Access::write, Access::read_write, Access::address}) {
      if (access_ == name_of(access)) return access;
    }
    if (!access_.empty()) throw Error("--access takes read, write, read-write or address");
    return std::nullopt;
  }

  std::string access_;
  NameQuery query_;
};

class Layouts : public Query {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("TYPE", query_.name, "A struct, class, union, enum or typedef; * is every record");
    declare_each(arguments, query_.each);
    declare_inputs(arguments);
  }
  ExitStatus run() override { return report(find_layouts(project(), query_), "no records"); }

 private:
  NameQuery query_;
};

class Declarations : public Query {
 public:
  void declare(Arguments& arguments) override {
    arguments.filter("--file", query_.file, "Only what is declared in a file whose path ends so");
    arguments.filter("--name", query_.name, "Only what has this name; * stands for any text");
    arguments.flag("--all", query_.all, "Also what lies in system headers");
    declare_inputs(arguments);
  }
  ExitStatus run() override {
    return report(find_declarations(project(), query_), "no declarations outside system headers; see --all");
  }

 private:
  DeclarationQuery query_;
};

const Registration<Calls> calls("calls", "List the calls to or from a function");
const Registration<FindUses> uses("uses", "List the uses of a variable, field, enumerator or type");
const Registration<Layouts> layout("layout", "Show the offsets, holes and padding of a type");
const Registration<Declarations> decls("decls",
                                       "List the functions, variables, types and enumerators of a header");

}  // namespace
}  // namespace optree::cli
