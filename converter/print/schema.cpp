#include "print/schema.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "optree/io.h"

namespace optree {
namespace {

using Json = nlohmann::ordered_json;

Json reference(std::string_view name) { return {{"$ref", "#/$defs/" + std::string(name)}}; }
Json index_schema() { return {{"type", "integer"}, {"minimum", 0}}; }
Json decimal_schema() { return {{"type", "string"}, {"pattern", "^-?[0-9]+$"}}; }
Json array_of(Json items) { return {{"type", "array"}, {"items", std::move(items)}}; }

Json tuple_of(int size) {
  return {{"type", "array"}, {"items", index_schema()}, {"minItems", size}, {"maxItems", size}};
}

Json object_of(Json properties, Json required) {
  Json schema = {{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}};
  if (!required.empty()) schema["required"] = std::move(required);
  return schema;
}

Json attributes_schema(const KeySet& keys) {
  Json properties = Json::object();
  Json required = Json::array();
  for (const Key key : keys.allowed) properties[name_of(key)] = reference("key." + std::string(name_of(key)));
  for (const Key key : keys.required) required.push_back(name_of(key));
  return object_of(std::move(properties), std::move(required));
}

Json item_schema(const KeyInfo& key) {
  switch (key.shape) {
    case Shape::flag: return {{"type", "boolean"}};
    case Shape::number: return {{"type", "integer"}};
    case Shape::text:
      return key.words.empty() ? reference("text")
                               : Json{{"enum", std::vector(key.words.begin(), key.words.end())}};
    case Shape::integer: return decimal_schema();
    case Shape::type: return index_schema();
    case Shape::global: return {{"type", "string"}, {"pattern", "^@"}};
    case Shape::location: return tuple_of(3);
    case Shape::record: return attributes_schema(parse_keys(key.members));
  }
  return {};
}

/// Kinds that one schema serves.
struct Group {
  Json names;
  Json schema;
};

void add_to_group(std::vector<Group>& groups, std::string_view name, Json schema) {
  auto same =
      std::find_if(groups.begin(), groups.end(), [&](const Group& group) { return group.schema == schema; });
  if (same == groups.end()) same = groups.insert(same, {Json::array(), std::move(schema)});
  same->names.push_back(name);
}

Json names_of(std::span<const Group> groups) {
  Json names = Json::array();
  for (const Group& group : groups) names.insert(names.end(), group.names.begin(), group.names.end());
  return names;
}

/// Picks a group by halving, so that a validator tries few schemas for each row.
Json choose_by(const std::string& field, std::span<const Group> groups) {
  if (groups.size() == 1) return groups.front().schema;
  const std::size_t half = groups.size() / 2;
  return {{"if", {{"properties", {{field, {{"enum", names_of(groups.first(half))}}}}}}},
          {"then", choose_by(field, groups.first(half))},
          {"else", choose_by(field, groups.subspan(half))}};
}

Json kind_schema(Kind kind) {
  const OperandPattern operands = operand_pattern(kind);
  const KeySet keys = keys_of(kind);
  const Result result = info(kind).result;
  Json properties = {{"operands", {{"minItems", operands.least}}}, {"attrs", attributes_schema(keys)}};
  Json required = Json::array();
  if (operands.most != OperandPattern::unbounded) properties["operands"]["maxItems"] = operands.most;
  if (kind == Kind::integer_cst) properties["attrs"]["properties"]["value"] = decimal_schema();
  if (operands.least > 0) required.push_back("operands");
  if (!keys.required.empty()) required.push_back("attrs");
  if (result == Result::none) properties["type"] = false;
  if (result == Result::none || result == Result::value) properties["place"] = {{"const", false}};
  if (result != Result::none && result != Result::optional) required.push_back("type");
  if (result == Result::place) required.push_back("place");
  return {{"properties", properties}, {"required", required}};
}

Json located(Json properties) {
  properties.update(
      {{"type", index_schema()}, {"loc", tuple_of(3)}, {"range", tuple_of(4)}, {"macro", index_schema()}});
  return properties;
}

Json operation_schema() {
  std::vector<Group> groups;
  for (const KindInfo& row : kind_table().subspan(1))
    add_to_group(groups, row.name, kind_schema(*kind_named(row.name)));
  const Json operand = {{"type", {"integer", "string"}}, {"minimum", 0}, {"pattern", "^@"}};
  Json schema = object_of(located({{"id", index_schema()},
                                   {"parent", index_schema()},
                                   {"op", {{"enum", names_of(groups)}}},
                                   {"place", {{"type", "boolean"}}},
                                   {"operands", array_of(operand)},
                                   {"near", {{"type", "boolean"}}},
                                   {"attrs", true}}),
                          {"id", "op"});
  schema.update(choose_by("op", groups));
  return schema;
}

Json register_schema(bool is_global) {
  const auto kinds = register_kind_names();
  Json properties = located({{"register", {{"enum", std::vector(kinds.begin(), kinds.end())}}},
                             {"name", reference("text")},
                             {"attrs", reference("declaration")}});
  if (is_global) return object_of(properties, {"register", "type"});
  properties.update({{"id", index_schema()}, {"parent", index_schema()}});
  return object_of(properties, {"id", "parent", "register"});
}

Json type_schema() {
  std::vector<Group> groups;
  for (const TypeKindInfo& row : type_kind_table()) {
    Json schema = attributes_schema(keys_of(*type_kind_named(row.name)));
    schema["properties"]["kind"] = true;
    add_to_group(groups, row.name, std::move(schema));
  }
  Json schema = {
      {"type", "object"}, {"properties", {{"kind", {{"enum", names_of(groups)}}}}}, {"required", {"kind"}}};
  schema.update(choose_by("kind", groups));
  return schema;
}

Json definitions() {
  const Json bytes = object_of({{"hex", {{"type", "string"}, {"pattern", "^([0-9a-f]{2})*$"}}}}, {"hex"});
  Json all = {{"text", {{"anyOf", Json::array({{{"type", "string"}}, bytes})}}},
              {"row",
               {{"if", {{"required", {"register"}}}},
                {"then", register_schema(false)},
                {"else", operation_schema()}}},
              {"declaration", attributes_schema(register_keys())},
              {"type", type_schema()}};
  for (std::size_t index = 0; index < key_count; ++index) {
    const KeyInfo& key = info(static_cast<Key>(index));
    Json& schema = all["key." + std::string(key.name)] =
        key.is_list ? array_of(item_schema(key)) : item_schema(key);
    schema["description"] = key.summary;
  }
  return all;
}

}  // namespace

std::string json_schema() {
  Json definition = array_of(reference("row"));
  definition["minItems"] = 1;
  const Json globals = {{"type", "object"},
                        {"propertyNames", {{"pattern", "^@"}}},
                        {"additionalProperties", register_schema(true)}};
  const Json file = object_of({{"path", reference("text")}, {"system", {{"type", "boolean"}}}}, {"path"});
  const Json macro =
      object_of({{"name", reference("text")}, {"loc", tuple_of(3)}, {"parent", index_schema()}}, {"name"});
  Json schema = {{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"title", "optree export"}};
  schema.update(object_of({{"format", {{"const", "optree"}}},
                           {"version", {{"type", "integer"}, {"minimum", 1}, {"maximum", format_version}}},
                           {"unit", attributes_schema(unit_keys())},
                           {"definitions", array_of(definition)},
                           {"globals", globals},
                           {"types", array_of(reference("type"))},
                           {"files", array_of(file)},
                           {"macros", array_of(macro)}},
                          {"format", "version", "unit", "definitions", "globals", "types", "files"}));
  schema["$defs"] = definitions();
  return schema.dump(1) + '\n';
}

}  // namespace optree
