# What other projects get: the targets optree::*, `cmake --install` and the Debian package.

include(${CMAKE_CURRENT_LIST_DIR}/optreeFunctions.cmake)

set(programs)
if(TARGET optree)
  list(APPEND programs optree)
  set_target_properties(optree PROPERTIES EXPORT_NAME command)
  add_executable(optree::command ALIAS optree)
endif()
if(TARGET optree_plugin)
  list(APPEND programs optree_plugin)
  set_target_properties(optree_plugin PROPERTIES EXPORT_NAME plugin)
  add_library(optree::plugin ALIAS optree_plugin)
endif()

# Inside another project, only what that project asks for is built, and nothing is installed.
option(OPTREE_INSTALL "Add the rules for installing" ${PROJECT_IS_TOP_LEVEL})
if(NOT OPTREE_INSTALL)
  if(programs AND NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(${programs} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  return()
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(generated ${PROJECT_BINARY_DIR}/install)

install(TARGETS optree_library ${programs} EXPORT optree
  LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY converter/include/optree TYPE INCLUDE)
install(FILES schema/optree.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/optree)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/optree)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/optree RENAME copyright)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/optree)
write_basic_package_version_file(${generated}/optreeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT optree NAMESPACE optree:: FILE optreeTargets.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/optreeConfig.cmake ${CMAKE_CURRENT_LIST_DIR}/optreeFunctions.cmake
  ${generated}/optreeConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/optree.pc.in ${generated}/optree.pc @ONLY)
install(FILES ${generated}/optree.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET optree_plugin)
  ask_gcc(gcc_plugin_folder -print-file-name=plugin)
  ask_gcc(gcc_major_version -dumpversion)
  string(REGEX MATCH "^[0-9]+" gcc_major_version "${gcc_major_version}")
  # The loader always searches the folder of the C library.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libc.so OUTPUT_VARIABLE libc
    OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET libc PARENT_PATH loader_folder)
  file(REAL_PATH "${loader_folder}" loader_folder)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/link_plugin.cmake.in ${generated}/link_plugin.cmake @ONLY)
  install(SCRIPT ${generated}/link_plugin.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(${CMAKE_CURRENT_LIST_DIR}/package.cmake)
  endif()
endif()
