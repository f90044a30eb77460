#include <algorithm>
#include <map>
#include <ranges>
#include <string>
#include <vector>

int main() {
  std::vector<int> numbers{5, 3, 8, 1, 4};
  std::ranges::sort(numbers, std::ranges::greater());
  const int offset = 1;
  int sum = 0;
  for (int n : numbers | std::views::filter([](int n) { return n % 2 == 0; }) |
                   std::views::transform([&](int n) { return n + offset; }) | std::views::reverse)
    sum += n;
  const std::map<std::string, int> ages{{"a", 1}, {"b", 2}};
  for (const auto& [name, age] : ages) sum += age + (name <=> "a" > 0);
  return sum != 18;
}
