#include "model/text.h"
#include "verify/checks.h"

namespace optree {

std::vector<Violation> verify(const Module& module, const VerifyOptions& options) {
  Findings findings(options.most);
  for (const auto check : {check_structure, check_visibility, check_types}) {
    if (findings.empty()) check(module, findings);
  }
  if (options.strict) {
    for (const Op op : module.root().subtree()) {
      if (op.is(Kind::opaque))
        findings.add(op, "GCC's {} has no kind", in_quotes(op.attributes().text(Key::code)));
    }
  }
  return findings.take();
}

}  // namespace optree
