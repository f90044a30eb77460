#include "json/writer.h"
#include "project/embedded.h"
// GCC's headers come last.
#include "embed.h"
#include "output.h"

namespace optree::plugin {

void embed(const Module& module, const Selection& selection) {
  std::string json;
  write_json(module, selection, [&](std::string_view piece) { json += piece; });
  const std::string frame = pack_frame(json);
  // To GCC, a debug section is any that takes no memory in the program.
  switch_to_section(get_section(embedded_section, SECTION_DEBUG, NULL_TREE));
  assemble_string(frame.data(), static_cast<int>(frame.size()));
}

}  // namespace optree::plugin
