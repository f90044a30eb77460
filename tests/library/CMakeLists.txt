# The tutorial's programs, which see only the public headers.
foreach(program no_strcpy null_check trace)
  add_executable(${program} ${PROJECT_SOURCE_DIR}/docs/examples/${program}.cpp)
  target_link_libraries(${program} PRIVATE optree::optree)
  target_compile_options(${program} PRIVATE -O0)
endforeach()

# The editor is compiled again with the sanitizers. Loading comes from the library as it is.
set(editor_sources code/clone model/edit_check model/editor model/erase model/ranks model/registers)
list(TRANSFORM editor_sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/converter/\\0.cpp")
add_executable(random_edits random_edits.cpp tree_audit.cpp ${editor_sources})
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_compile_options(random_edits PRIVATE ${sanitizers} -Og -finline-functions)
target_compile_definitions(random_edits PRIVATE _GLIBCXX_ASSERTIONS)
target_link_options(random_edits PRIVATE ${sanitizers})
target_link_libraries(random_edits PRIVATE optree_internals)

set_target_properties(no_strcpy null_check trace random_edits
  PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_dependencies(test_library no_strcpy null_check trace random_edits)
