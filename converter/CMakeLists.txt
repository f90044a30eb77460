find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp)
list(REMOVE_ITEM library_sources ${command_sources})

add_library(optree_library STATIC ${library_sources})
add_library(optree::optree ALIAS optree_library)
set_target_properties(optree_library PROPERTIES OUTPUT_NAME optree EXPORT_NAME optree)
target_compile_features(optree_library PUBLIC cxx_std_20)
target_include_directories(optree_library PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(optree_library PUBLIC nlohmann_json::nlohmann_json PRIVATE fmt::fmt PkgConfig::zstd Threads::Threads)

# The library with its private headers, for the plugin, the command and the tests.
add_library(optree_internals INTERFACE)
target_include_directories(optree_internals INTERFACE .)
target_link_libraries(optree_internals INTERFACE optree_library fmt::fmt)

add_executable(optree ${command_sources})
set_target_properties(optree PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(optree PRIVATE OPTREE_VERSION="${PROJECT_VERSION}")
target_link_libraries(optree PRIVATE optree_internals CLI11::CLI11)
