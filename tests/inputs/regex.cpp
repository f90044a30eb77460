#include <iostream>
#include <regex>

int main() {
  const std::regex date(R"((\d{4})-(\d\d)-(\d\d))");
  std::smatch parts;
  const std::string text = "due 2027-01-04";
  if (std::regex_search(text, parts, date)) std::cout << std::regex_replace(text, date, "$3.$2.$1") << '\n';
  return parts.size() != 4;
}
