# The Debian package: `cpack --config build/CPackConfig.cmake`.

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build|[.]git/|[.]corpus)")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The optree authors")
set(CPACK_STRIP_FILES ON)
# With DESTDIR, the rules see the real prefix, and so add the plugin's links.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "A plugin for GCC ${gcc_major_version} that exports C and C++ as JSON, the command that checks,
queries and edits the exports, and the C++ library behind it.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc, gcc-${gcc_major_version}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "g++, graphviz, libdw-dev, libelf-dev, libgmp-dev, libzstd-dev, nlohmann-json3-dev, pkg-config")
include(CPack)
