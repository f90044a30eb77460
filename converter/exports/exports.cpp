#include "exports/exports.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "io/file_kind.h"
#include "io/input_file.h"
#include "model/text.h"

namespace optree {
namespace {

namespace fs = std::filesystem;

// One that is named like an export counts even as a dead link, so that loading it says what is wrong.
bool is_export(const fs::directory_entry& entry) {
  const std::string path = entry.path().string();
  if (has_export_ending(path)) {
    std::error_code ignored;
    return entry.is_regular_file(ignored) || !entry.exists(ignored);
  }
  try {
    return has_json_ending(path) && holds_export(path);
  } catch (const Error&) {
    return true;
  }
}

// Like find, it does not follow links to folders.
void add_exports_below(const fs::path& folder, std::vector<std::string>& files) {
  std::error_code failure;
  fs::directory_iterator entries(folder, failure);
  if (failure) throw Error("cannot read " + printable(folder.string()) + ": " + failure.message());
  for (const fs::directory_entry& entry : entries) {
    if (!entry.is_symlink() && entry.is_directory()) {
      add_exports_below(entry.path(), files);
    } else if (is_export(entry)) {
      files.push_back(entry.path().string());
    }
  }
}

}  // namespace

std::string Finding::text() const {
  return fmt::format("{}:{}: {}{}", path, line, message, source.empty() ? "" : " (from " + source + ')');
}

Module load_and_verify(const std::string& path, const VerifyOptions& options, std::vector<Finding>& findings,
                       Freshness* freshness) {
  FileLines lines;
  std::string name = input_name(path);
  Module module = freshness != nullptr ? freshness->load(path, &lines, name) : load(path, &lines);
  for (const Violation& violation : verify(module, options)) {
    Finding finding{name, 1, "", violation.message};
    Location location;
    if (violation.type) {
      finding.line = lines.types[violation.type.id().index];
    } else if (violation.op || violation.inner_register) {
      finding.line =
          lines.nodes[violation.op ? violation.op.id().index : violation.inner_register.id().index];
      location = violation.op ? violation.op.nearest_location() : violation.inner_register.location();
    }
    if (location) finding.source = module.describe(location);
    findings.push_back(std::move(finding));
  }
  return module;
}

Module load_sound(const std::string& path, Freshness* freshness) {
  std::vector<Finding> findings;
  Module module = load_and_verify(path, {.most = 1}, findings, freshness);
  if (!findings.empty()) throw Unsound(findings.front().text());
  return module;
}

std::vector<std::string> find_exports(std::span<const std::string> paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (path == "-" || !fs::is_directory(path, ignored)) {
      files.push_back(path);
      continue;
    }
    const std::size_t before = files.size();
    add_exports_below(path, files);
    if (files.size() == before)
      throw Error(printable(path) + ": the folder holds no export (*.optree.json or *.json.zst)");
    std::sort(files.begin() + before, files.end());
  }
  return files;
}

}  // namespace optree
