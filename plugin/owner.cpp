#include "owner.h"

#include <nlohmann/json.hpp>

#include "io/export_head.h"

namespace optree::plugin {
namespace {

std::string text_at(const nlohmann::json& record, const char* key) {
  const auto found = record.find(key);
  if (found == record.end() || found->is_string()) return record.value(key, "");
  std::string bytes;
  const std::string digits = found->at("hex");
  for (std::size_t at = 0; at < digits.size(); at += 2)
    bytes += static_cast<char>(std::stoi(digits.substr(at, 2), nullptr, 16));
  return bytes;
}

}  // namespace

std::optional<Owner> owner_of(const std::string& path) {
  std::string head = read_export_head(path);
  // The list of sources comes last, and is most of the text.
  const std::size_t sources = head.find(R"(,"sources":[)");
  try {
    const nlohmann::json unit =
        nlohmann::json::parse(sources == std::string::npos ? head + '}' : head.erase(sources) + "}}}")
            .at("unit");
    const nlohmann::json provenance = unit.value("provenance", nlohmann::json::object());
    const bool is_object = provenance.contains("object");
    return Owner{text_at(unit, "source"), text_at(provenance, "folder"),
                 text_at(provenance, is_object ? "object" : "output"), is_object};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace optree::plugin
