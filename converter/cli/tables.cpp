// The commands that write what the tables of kinds generate.
#include "cli/command.h"
#include "print/reference.h"
#include "print/schema.h"

namespace optree::cli {
namespace {

template <std::string (*generate)()>
class Generate : public Command {
 public:
  void declare(Arguments&) override {}
  ExitStatus run() override { return output(generate()), fine; }
};

const Registration<Generate<json_schema>> schema("schema", "Write the JSON Schema of the file format");
const Registration<Generate<reference_page>> reference("reference",
                                                       "List the kinds of operations, types and attributes");

}  // namespace
}  // namespace optree::cli
