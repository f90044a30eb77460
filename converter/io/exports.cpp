#include "io/exports.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <thread>

#include "io/export_path.h"
#include "io/input_file.h"
#include "model/text.h"

namespace optree {
namespace {

/// Whether it says "format":"optree" in any layout. Sorted keys put that in the middle of the file.
bool names_the_format(const std::string& path) {
  const std::string text = read_file(path);
  for (std::size_t at = 0; (at = text.find(R"("optree")", at + 1)) != std::string::npos;) {
    std::string before = text.substr(at - std::min<std::size_t>(at, 64), std::min<std::size_t>(at, 64));
    std::erase_if(before, [](unsigned char letter) { return std::isspace(letter); });
    if (before.ends_with(R"("format":)")) return true;
  }
  return false;
}

bool is_export(const std::filesystem::directory_entry& entry) {
  const std::string path = entry.path().string();
  const bool is_named_so =
      path.ends_with(".optree.json") || path.ends_with(".json.zst") || path.ends_with(".optree.zst");
  return entry.is_regular_file() &&
         (is_named_so || (path.ends_with(".json") && (holds_export(path) || names_the_format(path))));
}

}  // namespace

std::string Finding::text() const {
  return fmt::format("{}:{}: {}{}", path, line, message, source.empty() ? "" : " (from " + source + ')');
}

Module load_and_verify(const std::string& path, const VerifyOptions& options,
                       std::vector<Finding>& findings) {
  FileLines lines;
  Module module = load(path, &lines);
  for (const Violation& violation : verify(module, options)) {
    Finding finding{path == "-" ? "<stdin>" : printable(path), 1, "", violation.message};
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

Module load_sound(const std::string& path) {
  std::vector<Finding> findings;
  Module module = load_and_verify(path, {.most = 1}, findings);
  if (!findings.empty()) throw Unsound(findings.front().text());
  return module;
}

std::vector<std::string> find_exports(std::span<const std::string> paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (path == "-" || !std::filesystem::is_directory(path, ignored)) {
      files.push_back(path);
      continue;
    }
    const std::size_t before = files.size();
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
      if (is_export(entry)) files.push_back(entry.path().string());
    }
    if (files.size() == before)
      throw Error(printable(path) + ": the folder holds no export (*.optree.json or *.json.zst)");
    std::sort(files.begin() + before, files.end());
  }
  return files;
}

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& job, unsigned threads) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::exception_ptr> failures(count);
  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        job(index);
      } catch (...) {
        failures[index] = std::current_exception();
        next = count;
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 <
           std::min<std::size_t>(count, threads != 0 ? threads : std::thread::hardware_concurrency()))
      helpers.emplace_back(work);
    work();
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

void require_not_source(const Module& module, const std::string& path) {
  const bool is_source = is_same_file(path, std::string(module.unit().text(Key::source))) ||
                         std::any_of(module.files().begin(), module.files().end(),
                                     [&](const File& file) { return is_same_file(path, file.path); });
  if (is_source) throw Error("will not replace " + printable(path) + ", which is a source of the export");
}

void require_room_for_c(const Module& module, const std::string& input, const std::string& path) {
  if (is_same_file(path, input)) throw Error("will not replace " + printable(path) + ", which is the input");
  if (!has_content(path) || begins_with(path, emitted_c_opening)) return;
  const std::filesystem::path name = std::filesystem::path(path).filename();
  for (const File& file : module.files()) {
    if (!file.system && std::filesystem::path(file.path).filename() == name)
      throw Error("will not replace " + printable(path) + ", which is named like a source of the export");
  }
}

}  // namespace optree
