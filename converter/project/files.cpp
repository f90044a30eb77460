#include "project/files.h"

#include <algorithm>
#include <filesystem>

namespace optree {
namespace {

namespace fs = std::filesystem;

std::string without_parents(std::string_view path) {
  std::string rest = normalized(path);
  while (rest.starts_with("../")) rest.erase(0, 3);
  return rest;
}

/// A header that is compiled by itself is still the one that other units include.
bool is_own_source(const Module& module, std::string_view path) {
  constexpr std::string_view headers[] = {".h", ".hh", ".H", ".hp", ".hxx", ".hpp", ".HPP", ".h++", ".tcc"};
  return path == module.unit().text(Key::source) &&
         std::none_of(std::begin(headers), std::end(headers),
                      [&](std::string_view ending) { return path.ends_with(ending); });
}

/// As whole as the export allows. Symbolic links are not yet followed, so ".." stays.
std::string whole_path(const Module& module, const std::string& export_path, std::string_view path,
                       Attributes source) {
  if (path.starts_with('/') || source.flag(Key::mapped)) return std::string(path);
  const std::string_view folder = module.unit()[Key::provenance].record().text(Key::folder);
  if (!folder.empty() && !path.starts_with('<')) return std::string(folder).append("/").append(path);
  if (!is_own_source(module, path)) return without_parents(path);
  // Nothing says where it lies, so it belongs to this export alone.
  return fs::absolute(export_path.empty() ? "-" : export_path).lexically_normal().string() + '/' +
         without_parents(path);
}

/// How many parts at the ends of two different paths are equal.
std::size_t common_parts(std::string_view a, std::string_view b) {
  const auto [end_a, end_b] = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend());
  const bool ends_part = (end_a == a.rend() || *end_a == '/') && (end_b == b.rend() || *end_b == '/');
  return std::count(a.rbegin(), end_a, '/') + (ends_part ? 1 : 0);
}

std::string_view last_parts(std::string_view path, std::size_t count) {
  std::size_t start = path.size();
  while (count-- > 0 && start != 0 && start != std::string_view::npos) start = path.rfind('/', start - 1);
  return start == std::string_view::npos ? path : path.substr(start + 1);
}

/// The labels of different files with one name, by their paths.
std::map<std::string, std::string> labels_of(const std::set<std::string>& paths) {
  // The folders that all have in common would bring the checkout's name in.
  const std::string& first = *paths.begin();
  const std::size_t equal =
      std::mismatch(first.begin(), first.end(), paths.rbegin()->begin(), paths.rbegin()->end()).first -
      first.begin();
  const std::size_t shared = std::string_view(first).substr(0, equal).rfind('/') + 1;
  std::vector<std::string_view> rests;
  for (const std::string& path : paths) rests.push_back(std::string_view(path).substr(shared));
  std::sort(rests.begin(), rests.end(), [](std::string_view a, std::string_view b) {
    return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend(), [](char x, char y) {
      return (x == '/' ? 0 : x & 0xff) < (y == '/' ? 0 : y & 0xff);
    });
  });
  std::map<std::string, std::string> labels;
  for (std::size_t index = 0; index < rests.size(); ++index) {
    const std::size_t before = index > 0 ? common_parts(rests[index], rests[index - 1]) : 0;
    const std::size_t after = index + 1 < rests.size() ? common_parts(rests[index], rests[index + 1]) : 0;
    labels[first.substr(0, shared).append(rests[index])] =
        last_parts(rests[index], 1 + std::max(before, after));
  }
  return labels;
}

}  // namespace

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool path_ends_with(std::string_view path, std::string_view ending) {
  if (ending.starts_with("./")) ending.remove_prefix(2);
  return path.ends_with(ending) &&
         (path.size() == ending.size() || path[path.size() - ending.size() - 1] == '/');
}

std::string normalized(std::string_view path) {
  const bool is_plain =
      path.find("./") == std::string_view::npos && path.find("//") == std::string_view::npos;
  return is_plain ? std::string(path) : fs::path(path).lexically_normal().string();
}

void FileTable::add(const Module& module, const std::string& export_path) {
  const Attributes provenance = module.unit()[Key::provenance].record();
  const std::string_view main = module.unit().text(Key::source);
  Checkouts::Compile compile{std::string(provenance.text(Key::folder)),
                             whole_path(module, export_path, main, {}),
                             {},
                             std::string(base_name(provenance.text(Key::object)))};
  const std::scoped_lock held(lock_);
  for (const Attribute item : provenance.items(Key::sources)) {
    const std::string_view path = item.record().text(Key::path);
    const std::string_view hash = item.record().text(Key::hash);
    std::string whole = whole_path(module, export_path, path, item.record());
    if (path == main) std::tie(compile.source, compile.hash) = std::pair(whole, hash);
    if (provenance.flag(Key::mapped) && (item.record().flag(Key::mapped) || !path.starts_with('/'))) {
      mapped_hashes_[normalized(whole)].emplace(hash);
    } else if (!path.starts_with('/') && path != main) {
      compile.headers.emplace_back(whole, hash);
    }
    by_path_.try_emplace(std::move(whole));
  }
  by_path_.try_emplace(compile.source);
  checkouts_.add(std::move(compile));
}

std::string FileTable::qualified(const std::string& path, std::string_view hash) const {
  const auto hashes = mapped_hashes_.find(normalized(path));
  return hashes == mapped_hashes_.end() || hashes->second.size() == 1
             ? path
             : normalized(path).insert(0, std::string(hash) + ':');
}

void FileTable::finish() {
  checkouts_.finish();
  for (const auto& [path, hashes] : mapped_hashes_) {
    for (const std::string& hash : hashes) by_path_.try_emplace(qualified(path, hash));
  }
  std::map<std::string_view, std::set<std::string>> namesakes;
  for (auto& [whole, file] : by_path_) {
    file.path = checkouts_.real_path(whole);
    namesakes[base_name(file.path)].insert(file.path);
  }
  std::map<std::string, std::string> labels;
  for (const auto& [name, paths] : namesakes) labels.merge(labels_of(paths));
  for (auto& [whole, file] : by_path_) {
    file.label = labels.at(file.path);
    by_name_[std::string(base_name(file.path))].push_back(&file);
  }
}

KnownFile FileTable::find(const Module& module, const std::string& export_path, std::string_view path,
                          Attributes source) const {
  const std::string whole = qualified(whole_path(module, export_path, path, source), source.text(Key::hash));
  if (const auto known = by_path_.find(whole); known != by_path_.end()) return known->second;
  // The export lists no sources, or `#line` names the file. Another export may know it.
  const std::string real = checkouts_.real_path(whole);
  const auto namesakes = by_name_.find(base_name(real));
  const KnownFile* only = nullptr;
  for (const KnownFile* each :
       namesakes == by_name_.end() ? std::span<const KnownFile* const>() : namesakes->second) {
    if (!path_ends_with(each->path, real) || (only != nullptr && only->path == each->path)) continue;
    if (only != nullptr) return {real, "?" + real};
    only = each;
  }
  return only != nullptr ? *only : KnownFile{real, "?" + real};
}

}  // namespace optree
