#include "builds/compile_commands.h"

#include <nlohmann/json.hpp>

#include "io/input_file.h"
#include "model/text.h"
#include "optree/error.h"

namespace optree {
namespace {

using nlohmann::json;

json parse_file(const std::string& path) {
  try {
    return json::parse(read_file(path));
  } catch (const json::exception& error) {
    const std::string_view what = error.what();
    throw Error(printable(path) + ": not valid JSON: " + printable(what.substr(what.find("] ") + 2, 200)));
  }
}

const std::string& text_of(const json& value, const std::string& what) {
  if (!value.is_string()) throw Error(what + " must be a string, not " + value.type_name());
  const auto& text = value.get_ref<const std::string&>();
  if (text.find('\0') != std::string::npos) throw Error(what + " holds a NUL character");
  return text;
}

const std::string& field(const json& entry, const char* key, const std::string& place) {
  if (!entry.contains(key)) throw Error(place + ": " + in_quotes(key) + " is missing");
  return text_of(entry[key], place + ": " + in_quotes(key));
}

ShellCommand command_of(const json& entry, const std::string& place) {
  if (!entry.contains("arguments")) return split_command(field(entry, "command", place));
  const json& arguments = entry["arguments"];
  if (!arguments.is_array()) throw Error(place + R"(: "arguments" must be a list)");
  const std::string what = place + ": an argument";
  ShellCommand command;
  for (const json& argument : arguments) command.words.push_back(text_of(argument, what));
  return command;
}

}  // namespace

std::vector<CompileCommand> read_compile_commands(const std::filesystem::path& path) {
  const std::string name = printable(path.string());
  const json entries = parse_file(path.string());
  if (!entries.is_array()) throw Error(name + ": expected a list of commands, not " + entries.type_name());
  const std::filesystem::path home = std::filesystem::absolute(path).parent_path();
  std::vector<CompileCommand> commands;
  for (const json& entry : entries) {
    const std::string place = name + ": entry " + std::to_string(commands.size() + 1);
    if (!entry.is_object()) throw Error(place + ": expected an object, not " + entry.type_name());
    const std::filesystem::path directory = home / field(entry, "directory", place);
    commands.push_back({directory, directory / field(entry, "file", place), command_of(entry, place)});
  }
  return commands;
}

}  // namespace optree
