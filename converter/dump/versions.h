// All that differs between the dumps of GCC 11 and 16. They lower loops and switches alike.
#pragma once

#include <charconv>
#include <string_view>

#include "optree/module.h"

namespace optree::dump {

/// The compiler that made an export.
class GccVersion {
 public:
  explicit GccVersion(const Module& module) {
    const std::string_view version = module.unit().text(Key::gcc);
    std::from_chars(version.data(), version.data() + version.size(), major_);
  }

  /// What follows the slot of a virtual call, which became a pointer constant.
  std::string_view slot_suffix() const { return major_ >= 12 ? "B" : ""; }
  /// What follows CLOBBER for a `lifetime`.
  std::string_view clobber_suffix(std::string_view lifetime) const {
    if (lifetime == "storage_end") return major_ >= 14 ? "(eos)" : "(eol)";
    if (lifetime == "storage_begin") return "(bos)";
    return lifetime == "object_begin" ? "(bob)" : lifetime == "object_end" ? "(eob)" : "";
  }
  bool shows_must_tail() const { return major_ >= 15; }
  /// Whether a run of elements may be one `raw_data_cst`, as `#embed` and long initializers make it.
  bool may_hold_raw_data(Type array) const {
    return major_ >= 15 && array.is(TypeKind::array_type) && array.element().size() == 8;
  }

 private:
  int major_ = 12;
};

}  // namespace optree::dump
