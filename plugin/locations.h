#pragma once

#include "gcc.h"

namespace optree::plugin {

/// Turns GCC's locations into the model's, with their ranges and macros.
class Locations {
 public:
  explicit Locations(Editor& editor) : editor_(editor) {}

  /// With the range; empty for an unknown or built-in location.
  Location expand(location_t location);
  /// Without the range.
  LocationId point(location_t location);
  /// Only the file.
  FileId file_of(location_t location) { return resolve(location).file; }

 private:
  struct Resolved {
    FileId file;
    Point point;
  };
  /// What is known of one expansion of a macro.
  struct Expansion {
    Resolved outermost;
    MacroId chain;
  };

  Resolved resolve(location_t location);
  FileId file_of(const line_map_ordinary* map);
  Expansion expansion_of(const line_map_macro* map);
  MacroId chain_of(location_t location);
  MacroId extend(MacroId outer, MacroId inner);
  MacroId intern(const Macro& macro);
  Location caret(location_t location);

  Editor& editor_;
  std::vector<FileId> file_by_map_;
  std::map<std::pair<std::string, bool>, FileId> file_by_path_;
  std::vector<Expansion> expansion_by_map_;
  std::unordered_map<location_t, std::pair<TextId, LocationId>> definitions_;
  detail::InternIndex macro_index_;
};

}  // namespace optree::plugin
