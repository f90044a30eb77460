// Prints the name of each function that an export defines.
#include <optree/io.h>

#include <cstdio>
#include <string>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const optree::Module module = optree::load(argv[1]);
  for (const optree::Op definition : module.definitions()) {
    if (definition.is(optree::Kind::function_decl))
      std::puts(std::string(definition.operand(0).name()).c_str());
  }
}
