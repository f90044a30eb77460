// Drives nlohmann/json's SAX parser over an export: its header, unknown keys, and error messages.
#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "io/input_file.h"
#include "model/text.h"
#include "reader/sections.h"

namespace optree {
namespace {

constexpr int deepest_nesting = 64;

class Reader {
 public:
  Reader(Module& module, JsonSource& source, FileLines* lines)
      : source_(source), assembler_(module, lines), sections_(assembler_, source) {}

  void read() {
    if (source_.ahead().starts_with("\xff\xfe") || source_.ahead().starts_with("\xfe\xff")) {
      throw FormatError{"the file is UTF-16; save it as UTF-8"};
    }
    if (source_.ahead().starts_with("\177ELF") || source_.ahead().starts_with("!<arch>"))
      throw FormatError{"this is a binary; optree extract takes embedded exports out of one"};
    if (source_.ahead().empty()) throw FormatError{"the file is empty"};
    nlohmann::json::sax_parse(source_.begin(), source_.end(), this);
    if (fault_ && (!finished_ || (is_optree_ && has_version_))) throw FormatError(*fault_);
    if (!is_optree_) throw FormatError{R"(not an optree export: it has no "format":"optree")", 1};
    if (!has_version_) throw FormatError{"the export has no \"version\"", 1};
    sections_.require_sections();
    assembler_.finish();
  }

  bool key(std::string& name) {
    if (depth_ == 1)
      header_ = name == "format" ? Header::format : name == "version" ? Header::version : Header::none;
    return pass(
        [&] {
          if (!sections_.key(name)) skip_depth_ = depth_;
        },
        false);
  }
  bool number_integer(std::int64_t value) {
    if (depth_ == 1 && header_ == Header::version) check_version(value);
    return pass([&] { sections_.number(value); });
  }
  bool number_unsigned(std::uint64_t value) {
    return value <= INT64_MAX ? number_integer(static_cast<std::int64_t>(value)) : other("so large a number");
  }
  // Tools that hold numbers as doubles write some whole ones as 1e+06 or 1.0.
  bool number_float(double value, const std::string& text) {
    const bool is_exact = value == std::trunc(value) && std::abs(value) <= 0x1p53;
    return is_exact ? number_integer(static_cast<std::int64_t>(value))
                    : other("the number " + text.substr(0, 40));
  }
  bool string(std::string& value) {
    if (depth_ == 1 && header_ == Header::format) is_optree_ = value == "optree";
    if (depth_ == 1 && header_ == Header::version && is_optree_)
      throw FormatError{"\"version\" must be a number, not a string"};
    return pass([&] { sections_.string(value); });
  }
  bool boolean(bool value) {
    return pass([&] { sections_.boolean(value); });
  }
  bool null() { return other("null"); }
  bool binary(nlohmann::json::binary_t&) { return other("binary data"); }
  bool start_object(std::size_t) {
    return descend() && pass([&] { sections_.begin_object(); });
  }
  bool start_array(std::size_t) {
    return descend() && pass([&] { sections_.begin_array(); });
  }
  bool end_object() {
    finished_ = --depth_ == 0;
    return pass([&] { sections_.end_object(); });
  }
  bool end_array() {
    --depth_;
    return pass([&] { sections_.end_array(); });
  }
  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) {
    if (fault_) throw FormatError(*fault_);
    const std::string_view what = error.what();
    if (what.find("unexpected end of input") != what.npos || (source_.has_ended() && depth_ > 0)) {
      throw FormatError{"the file is cut short"};
    }
    const std::size_t cause = what.find(" - ");
    throw FormatError{"not valid JSON: " + printable(what.substr(cause == what.npos ? 0 : cause + 3, 120))};
  }

 private:
  enum class Header { none, format, version };

  /// Hands an event on, unless it lies in the value of an unknown key. After a fault, reading goes on only
  /// to find the header: a newer version is then the better explanation, and sorted keys put it last.
  template <typename Event>
  bool pass(Event event, bool is_value = true) {
    if (skip_depth_ >= 0) [[unlikely]] {
      if (is_value && depth_ == skip_depth_ && !fault_) skip_depth_ = -1;
      return true;
    }
    try {
      event();
      return true;
    } catch (FormatError& error) {
      if (error.line == 0) error.line = source_.line();
      fault_ = std::move(error);
      skip_depth_ = 0;
      return !(has_version_ && is_optree_);
    }
  }

  bool other(const std::string& found) {
    return pass([&] { sections_.reject(found); });
  }

  bool descend() {
    if (++depth_ > deepest_nesting)
      throw fault_.value_or(FormatError{fmt::format("JSON nests deeper than {} levels", deepest_nesting)});
    return true;
  }

  void check_version(std::int64_t version) {
    has_version_ = true;
    if (version >= 1 && version <= format_version)
      return assembler_.editor().set_version(static_cast<int>(version));
    throw FormatError{fmt::format("format version {} is {}: this optree reads versions 1 to {}", version,
                                  version > format_version ? "too new" : "unknown", format_version)};
  }

  JsonSource& source_;
  Assembler assembler_;
  SectionReader sections_;
  int depth_ = 0;
  int skip_depth_ = -1;
  Header header_ = Header::none;
  bool is_optree_ = false;
  bool has_version_ = false;
  bool finished_ = false;
  std::optional<FormatError> fault_;
};

Module read(const std::string& name, std::function<std::string_view()> next_piece, FileLines* lines) {
  Module module;
  JsonSource source(std::move(next_piece));
  try {
    Reader(module, source, lines).read();
  } catch (const FormatError& error) {
    throw Error(fmt::format("{}:{}: {}", name, error.line != 0 ? error.line : source.line(), error.cause));
  }
  return module;
}

}  // namespace

Module load(const std::string& path, FileLines* lines) {
  InputFile file(path);
  return read(
      file.name(), [&] { return file.read(); }, lines);
}

Module parse(std::string_view json, const std::string& name, FileLines* lines) {
  return read(
      printable(name), [&] { return std::exchange(json, {}); }, lines);
}

}  // namespace optree
