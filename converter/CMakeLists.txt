include(cmake/layers.cmake)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
pkg_check_modules(xxhash REQUIRED libxxhash)

# Our own headers, private ones too, and the libraries that are only headers.
add_library(optree_headers INTERFACE)
target_include_directories(optree_headers INTERFACE include . ${xxhash_INCLUDE_DIRS})
target_link_libraries(optree_headers INTERFACE nlohmann_json::nlohmann_json fmt::fmt-header-only)

# The layers, from the bottom. docs/architecture.md draws them. The plugin has only the first three.
add_layer(model PUBLIC attributes.h declarations.h detail/containers.h detail/ranges.h detail/storage.h editor.h
  entity.h error.h ids.h keys.def keys.h kinds.def kinds.h location.h module.h operation.h spell.h stack.h type.h types.def
  views.h)
add_layer(io USES model LIBRARIES PkgConfig::zstd)
add_layer(json USES io PUBLIC io.h json.h)
if(OPTREE_PLUGIN_ONLY)
  return()
endif()

find_package(Threads REQUIRED)
pkg_check_modules(elf REQUIRED IMPORTED_TARGET GLOBAL libelf libdw)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmp)

add_layer(reader USES json)
add_layer(system USES io LIBRARIES PkgConfig::elf PkgConfig::zstd)
add_layer(code USES model PUBLIC access.h builder.h code.h jumps.h lookup.h LIBRARIES PkgConfig::gmp)
add_layer(verify USES code PUBLIC verify.h)
add_layer(exports USES reader system verify)
add_layer(builds USES exports)
add_layer(passes USES json verify PUBLIC passes.h LIBRARIES PkgConfig::gmp)
add_layer(emit_c USES io code PUBLIC emit_c.h LIBRARIES PkgConfig::gmp)
add_layer(diagnostics USES exports PUBLIC diagnostics.h)
add_layer(project USES diagnostics PUBLIC project.h)
add_layer(names USES project PUBLIC name_query.h)
add_layer(query USES names passes PUBLIC query.h)
add_layer(print USES names PUBLIC print.h)
add_layer(dump USES print PUBLIC compare.h print_gcc.h raw_dump.h LIBRARIES PkgConfig::gmp)
add_layer(diff USES print PUBLIC diff.h)
add_layer(draw USES dump query)

list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:optree_\\0>" OUTPUT_VARIABLE objects)
add_library(optree_library STATIC ${objects})
add_library(optree::optree ALIAS optree_library)
set_target_properties(optree_library PROPERTIES OUTPUT_NAME optree EXPORT_NAME optree)
target_compile_features(optree_library PUBLIC cxx_std_20)
target_include_directories(optree_library PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(optree_library PUBLIC nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::zstd PkgConfig::elf PkgConfig::gmp Threads::Threads)

# nlohmann/json's lexer makes several calls for each byte. With those inlined, it takes 0.6 of the time.
set(inline_more -finline-limit=300 --param=inline-unit-growth=500 --param=large-function-growth=1000 -fno-jump-tables)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(reader/reader.cpp PROPERTIES COMPILE_OPTIONS "${inline_more}")
endif()

# An installed command finds the plugin from its own place, so the prefix can be chosen late or moved.
include(GNUInstallDirs)
file(RELATIVE_PATH plugin_from_command ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/optree.so)
set_source_files_properties(builds/plugin_flags.cpp PROPERTIES
  COMPILE_DEFINITIONS OPTREE_PLUGIN_FROM_COMMAND="${plugin_from_command}")

# The library with its private headers, for the command and the tests.
add_library(optree_internals INTERFACE)
target_link_libraries(optree_internals INTERFACE optree_library optree_headers)

# A project that only wants the library need not have CLI11.
find_package(CLI11 QUIET)
if(NOT CLI11_FOUND AND NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
find_package(CLI11 REQUIRED)
file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(optree ${command_sources})
set_target_properties(optree PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(optree PRIVATE OPTREE_VERSION="${PROJECT_VERSION}")
target_link_libraries(optree PRIVATE optree_internals CLI11::CLI11)
# Loading the C++ library would take longer than a small export, and a third of the memory.
target_link_options(optree PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections -Wl,--as-needed)
add_subdirectory(tracer)
