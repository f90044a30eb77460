#pragma once

#include "dump/generic.h"
#include "dump/names.h"
#include "dump/versions.h"

namespace optree::dump {

/// What is shared by all the functions of a unit, as they are printed or compared.
struct Context {
  const Module& module;
  /// The default stage has no statement markers, which `-g` with optimization adds to the dump.
  bool is_default_stage = false;
  /// The dump's lines ended in CR alone, so a raw dump's strings do not tell it from LF.
  bool has_lost_returns = false;
  GccVersion version{module};
  Bounds bounds{module};
  LostNames lost_names{module};
};

}  // namespace optree::dump
