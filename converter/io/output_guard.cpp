#include "io/output_guard.h"

#include <algorithm>

#include "io/file_kind.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

void require(bool may_replace, const std::string& path, const char* otherwise) {
  if (!may_replace) throw Error("will not replace " + printable(path) + ", which " + otherwise);
}

}  // namespace

void require_room_for(Product product, const std::string& path) {
  if (!has_content(path)) return;
  switch (product) {
    case Product::exported_tree:
      return require(may_name_export(path) || holds_export(path), path, "is not an export");
    case Product::emitted_c:
      return require(begins_with(path, emitted_c_opening), path, "emit-c did not write");
    case Product::picture:
      return require(picture_format(path) || begins_with(path, dot_opening) ||
                         (path.ends_with(".json") && !holds_export(path)),
                     path, "is not a picture");
  }
}

void require_not_source(const Module& module, const std::string& path) {
  const bool is_source = is_same_file(path, std::string(module.unit().text(Key::source))) ||
                         std::any_of(module.files().begin(), module.files().end(),
                                     [&](const File& file) { return is_same_file(path, file.path); });
  require(!is_source, path, "is a source of the export");
}

}  // namespace optree
