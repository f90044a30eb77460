#pragma once

#include <string_view>

namespace optree {

/// The bytes of the shared library that tracer.cpp becomes.
std::string_view tracer_image();

}  // namespace optree
