#include "emit_c/emitter.h"
namespace optree::emit {
bool Emitter::directive(Op) { return false; }
}  // namespace optree::emit
