#include "print/reference.h"

#include <fmt/format.h>

#include <array>

#include "optree/kinds.h"

namespace optree {
namespace {

constexpr std::string_view introduction = R"(# Kinds and attributes

`optree reference` writes this page from the tables in `converter/include/optree/*.def`.

In an operands column, `v` is a value (or an aggregate place, which is then read), `p` a place, `l` a label,
`f` a function and `a` any of these. `?` marks what is optional, `*` what repeats and `!` what is required.
A `derived` result is a place if the first operand is one; an `optional` one is absent when it would be `void`.
Every operation may also have `variable_name` and `elided`, and every type `name`, `size`, `align`,
`user_aligned` and `attributes`.
)";

std::string code(std::string_view text) { return text.empty() ? "" : fmt::format("`{}`", text); }

std::string cell(std::string_view text) {
  std::string escaped;
  for (const char letter : text) (escaped += letter == '|' ? "\\" : "") += letter;
  return escaped;
}

}  // namespace

std::string reference_page() {
  constexpr std::array<std::string_view, 6> results = {"", "value", "place", "either", "derived", "optional"};
  constexpr std::array<std::string_view, 8> shapes = {"boolean", "number", "text",     "decimal text",
                                                      "type",    "global", "location", "object"};
  std::string page(introduction);
  page +=
      "\n## Operations\n\n| Kind | Operands | Result | Body | Attributes | Meaning "
      "|\n|---|---|---|---|---|---|\n";
  for (const KindInfo& kind : kind_table()) {
    const std::string body = kind.body == Body::roles  ? code(kind.roles)
                             : kind.body == Body::none ? ""
                                                       : "yes";
    page += fmt::format("| `{}`{} | {} | {} | {} | {} | {} |\n", kind.name,
                        kind.body == Body::role ? " (role)" : "", code(kind.operands),
                        results[static_cast<std::size_t>(kind.result)], body, code(kind.attributes),
                        cell(kind.summary));
  }
  page += "\n## Types\n\n| Kind | Attributes | Meaning |\n|---|---|---|\n";
  for (const TypeKindInfo& kind : type_kind_table())
    page += fmt::format("| `{}` | {} | {} |\n", kind.name, code(kind.attributes), kind.summary);
  page += "\n## Registers\n\nThe kinds are";
  for (const std::string_view name : register_kind_names()) page += fmt::format(" `{}`,", name);
  page += " with the attributes\n";
  for (const Key key : register_keys().allowed) page += fmt::format("`{}` ", name_of(key));
  page.back() = '.';
  page +=
      "\n\n## Attributes\n\nAn absent boolean is false, and an absent list is empty.\n\n| Key | Value | "
      "Meaning |\n|---|---|---|\n";
  for (std::size_t index = 0; index < key_count; ++index) {
    const KeyInfo& key = info(static_cast<Key>(index));
    std::string value =
        fmt::format("{}{}{}{}", key.is_list ? "list of " : "", shapes[static_cast<std::size_t>(key.shape)],
                    key.members.empty() ? "" : " with ", code(key.members));
    if (!key.words.empty()) value = fmt::format("one of `{}`", fmt::join(key.words, "`, `"));
    page += fmt::format("| `{}` | {} | {} |\n", key.name, value, cell(key.summary));
  }
  return page;
}

}  // namespace optree
