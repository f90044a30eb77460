#include "io/embedded.h"
#include "json/writer.h"
// GCC's headers come last.
#include "embed.h"
#include "output.h"

namespace optree::plugin {

void embed(const Module& module, const Selection& selection) {
  std::string json;
  write_json(module, selection, [&](std::string_view piece) { json += piece; });
  const std::string frame = pack_frame(json);
  // To GCC, a debug section is any that takes no memory in the program. Without the flag to retain it,
  // --gc-sections drops the section from an object of which nothing else is kept.
  const unsigned flags = SECTION_DEBUG | (SUPPORTS_SHF_GNU_RETAIN ? SECTION_RETAIN : 0);
  switch_to_section(get_section(embedded_section.data(), flags, NULL_TREE));
  assemble_string(frame.data(), static_cast<int>(frame.size()));
}

}  // namespace optree::plugin
