#pragma once

#include <stdexcept>

namespace optree {

/// A job that cannot be done. The message names the file, the place and the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace optree
