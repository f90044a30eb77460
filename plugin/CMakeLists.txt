set(OPTREE_GCC gcc CACHE STRING "The compiler that the plugin is for")

function(ask_gcc result)
  execute_process(COMMAND ${OPTREE_GCC} ${ARGN} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

ask_gcc(plugin_folder -print-file-name=plugin)
ask_gcc(gcc_target -dumpmachine)
ask_gcc(gcc_version -dumpfullversion)
if(NOT EXISTS "${plugin_folder}/include/gcc-plugin.h")
  message(WARNING "${OPTREE_GCC} has no plugin headers, so optree.so is not built. On Debian they are in gcc-N-plugin-dev.")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(optree_plugin MODULE ${sources})
# As one unit it parses GCC's headers once, and the conversion is inlined across its files.
set_target_properties(optree_plugin PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(embed.cpp owner.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(optree_plugin PROPERTIES OUTPUT_NAME optree PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(optree_plugin SYSTEM PRIVATE "${plugin_folder}/include")
target_compile_definitions(optree_plugin PRIVATE
  OPTREE_VERSION="${PROJECT_VERSION}" OPTREE_TARGET="${gcc_target}" OPTREE_GCC_VERSION="${gcc_version}")
# GCC is built without RTTI, so it has no type information for its classes.
target_compile_options(optree_plugin PRIVATE -fno-rtti)
target_link_libraries(optree_plugin PRIVATE optree_headers optree_model optree_io optree_json PkgConfig::zstd)
file(GLOB headers CONFIGURE_DEPENDS *.h)
includes_of(allowed json)
check_includes(optree_plugin "${sources};${headers}" "${allowed}")
# The compiler does not load the C++ library itself, and loading it would cost more than a small export.
target_link_options(optree_plugin PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections -Wl,--as-needed
  -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
