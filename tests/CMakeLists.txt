find_package(Catch2 REQUIRED)
include(Catch)

# Tests call the plugin's compiler as plain gcc and g++.
find_program(plugin_gcc ${OPTREE_GCC} REQUIRED NO_CACHE)
string(REGEX REPLACE "gcc([^/]*)$" "g++\\1" plugin_g++ ${plugin_gcc})
foreach(driver gcc g++)
  file(GENERATE OUTPUT bin/${driver} CONTENT "#!/bin/sh\nexec '${plugin_${driver}}' \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endforeach()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC OPTREE_CATCH_VERSION=${Catch2_VERSION_MAJOR}
  PRIVATE OPTREE_BUILD_DIR="${PROJECT_BINARY_DIR}" OPTREE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC optree_internals Catch2::Catch2WithMain)
# Optimizing the tests' own code would take longer than running it.
target_compile_options(test_support PUBLIC -O0)

# Each folder with *_test.cpp files is one program, test_FOLDER. A folder's own CMakeLists.txt may add more.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder ${folders})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE test_support)
    add_dependencies(test_${folder} optree optree_plugin)
    catch_discover_tests(test_${folder} TEST_PREFIX "${folder}: ")
  endif()
endforeach()

# add_corpus_test(NAME CHECK [arguments of scripts/corpus])
function(add_corpus_test name)
  add_test(NAME "corpus: ${name}"
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/corpus ${ARGN} --build ${PROJECT_BINARY_DIR} --gcc ${plugin_gcc} --jobs 1)
endfunction()

foreach(folder ${folders})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
