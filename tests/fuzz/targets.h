// What libFuzzer and the seeded tests feed with damaged input. Each returns how far the input got.
// A clear Error is fine; a crash, a hang or another exception is a fault.
#pragma once

#include <string_view>

namespace optree::test {

enum class Reached { nothing, loaded, sound };

/// Loads and verifies, and then prints, emits, draws, queries, saves and transforms.
Reached try_export(std::string_view json);
/// Reads a dump of either form, draws it, and compares it with a sound export.
Reached try_dump(std::string_view dump, std::string_view json);

}  // namespace optree::test
