#include <nlohmann/json.hpp>

int main() {
  nlohmann::json document = nlohmann::json::parse(R"({"sizes": [1, 2, 3]})");
  document["name"] = "tree";
  int sum = 0;
  for (const auto& size : document["sizes"]) sum += size.get<int>();
  return sum != 6 || document.dump(2).empty();
}
