// How GCC's driver reads its command line.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "builds/words.h"

namespace optree {

/// Whether the next word is this option's value, and so neither an option nor an input.
bool takes_next_word(std::string_view option);
/// The spelling with one dash, with any value joined to it: "--language=c" is "-xc", and "--modules-ts" is
/// "-fmodules-ts". A long option may be abbreviated.
std::string short_spelling(std::string_view option);

/// Replaces each @file with the words in it. As in GCC, it is plain text if there is no such file.
/// Throws Error past the limits.
Words expand_response_files(const Words& words, const std::filesystem::path& directory);

}  // namespace optree
