#include <iostream>

#include "optree/optree.h"
int main(int, char** arguments) {
  optree::Project project(arguments[1]);
  project.for_each_function([](optree::Unit& unit, optree::Function function) {
    for (const auto call : optree::walk<optree::Call>(function))
      if (is_named(call.function(), "strcpy")) unit.warning(call.op(), "strcpy can overflow");
  });
  std::cout << project.messages();
}
