find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(elf REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmp)
pkg_check_modules(xxhash REQUIRED libxxhash)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp)
list(REMOVE_ITEM library_sources ${command_sources})

add_library(optree_library STATIC ${library_sources})
add_library(optree::optree ALIAS optree_library)
set_target_properties(optree_library PROPERTIES OUTPUT_NAME optree EXPORT_NAME optree)
target_compile_features(optree_library PUBLIC cxx_std_20)
target_include_directories(optree_library PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE . ${xxhash_INCLUDE_DIRS})
target_link_libraries(optree_library PUBLIC nlohmann_json::nlohmann_json
  PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only> PkgConfig::zstd PkgConfig::elf PkgConfig::gmp Threads::Threads)

# nlohmann/json's lexer makes several calls for each byte. With those inlined, it takes 0.6 of the time.
set(inline_more -finline-limit=300 --param=inline-unit-growth=500 --param=large-function-growth=1000 -fno-jump-tables)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(json/reader.cpp PROPERTIES COMPILE_OPTIONS "${inline_more}")
endif()

# An installed command finds the plugin from its own place, so the prefix can be chosen late or moved.
include(GNUInstallDirs)
file(RELATIVE_PATH plugin_from_command ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/optree.so)
set_source_files_properties(project/plugin_flags.cpp PROPERTIES
  COMPILE_DEFINITIONS OPTREE_PLUGIN_FROM_COMMAND="${plugin_from_command}")

# The library with its private headers, for the plugin, the command and the tests.
add_library(optree_internals INTERFACE)
target_include_directories(optree_internals INTERFACE .)
target_link_libraries(optree_internals INTERFACE optree_library fmt::fmt-header-only)

# A project that only wants the library need not have CLI11.
find_package(CLI11 QUIET)
if(NOT CLI11_FOUND AND NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
find_package(CLI11 REQUIRED)
add_executable(optree ${command_sources})
set_target_properties(optree PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(optree PRIVATE OPTREE_VERSION="${PROJECT_VERSION}")
target_link_libraries(optree PRIVATE optree_internals CLI11::CLI11)
# Loading the C++ library would take longer than a small export, and a third of the memory.
target_link_options(optree PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections -Wl,--as-needed)
