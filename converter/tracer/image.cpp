#include "tracer/image.h"

asm(".pushsection .rodata\n"
    "optree_tracer_start:\n"
    ".incbin \"" OPTREE_TRACER_FILE
    "\"\n"
    "optree_tracer_end:\n"
    ".popsection");

extern "C" [[gnu::visibility("hidden")]] const char optree_tracer_start[];
extern "C" [[gnu::visibility("hidden")]] const char optree_tracer_end[];

namespace optree {

std::string_view tracer_image() { return {optree_tracer_start, optree_tracer_end}; }

}  // namespace optree
