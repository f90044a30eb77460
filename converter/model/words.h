// Asks whether a word is in a short, fixed list.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace optree {

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

}  // namespace optree
