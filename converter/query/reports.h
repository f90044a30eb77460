// The answers to queries, as text that is safe for a terminal and as JSON.
#pragma once

#include <span>
#include <string>

#include "optree/query.h"

namespace optree {

class JsonReport;

std::string_view name_of(Access access);

std::string as_text(std::span<const CallSite> calls);
std::string as_json(std::span<const CallSite> calls);
std::string as_text(std::span<const UseSite> uses);
std::string as_json(std::span<const UseSite> uses);
std::string as_text(std::span<const Layout> layouts);
std::string as_json(std::span<const Layout> layouts);
std::string as_text(std::span<const Declaration> declarations);
std::string as_json(std::span<const Declaration> declarations);

/// The keys for the size and the contents.
void add_contents(JsonReport& report, const Layout& layout);

}  // namespace optree
