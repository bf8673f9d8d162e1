include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Until 1.0, a new minor version may change the interface.
add_library(thenar_shared SHARED)
link_library_objects(thenar_shared ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(thenar_shared PRIVATE LINKER:--no-undefined)
target_compile_features(thenar_shared INTERFACE cxx_std_20)
set_target_properties(thenar_shared PROPERTIES OUTPUT_NAME thenar EXPORT_NAME thenar
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

install(TARGETS thenar_program)
install(TARGETS thenar_shared EXPORT thenar INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/thenar TYPE INCLUDE)

install(EXPORT thenar NAMESPACE thenar:: FILE thenar-config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/thenar)
write_basic_package_version_file(thenar-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/thenar-config-version.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/thenar)

# Relative to the file itself, so that `cmake --install --prefix` needs no new configuration.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
  OUTPUT_VARIABLE include_from_pkgconfig)
configure_file(thenar.pc.in thenar.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/thenar.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES thenar.service DESTINATION lib/systemd/system)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md debian/copyright TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

install(FILES completion/thenar.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME thenar)
install(FILES completion/thenar.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Debian's zsh looks in one place under /usr, and in another under /usr/local.
foreach(folder site-functions vendor-completions)
  install(FILES completion/_thenar DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
endforeach()

add_custom_target(thenar_installable DEPENDS thenar_program thenar_shared)
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_command(OUTPUT thenar.1.gz DEPENDS thenar_program
    COMMAND thenar_program --man-page > thenar.1
    COMMAND gzip --best --no-name --force thenar.1)
  add_custom_target(thenar_man_page ALL DEPENDS thenar.1.gz)
  add_dependencies(thenar_installable thenar_man_page)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/thenar.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The Thenar authors" CACHE STRING "The Debian package's maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Recognises people by the print of the palm and the veins on the back of the
hand. It holds the program with its HTTP service and console, and the C++
library with its headers.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# dpkg-shlibdeps cannot see the libraries that are loaded on first use. postinst needs useradd.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libmicrohttpd12 (>= 0.9.71), libpq5, passwd")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
foreach(script postinst prerm postrm triggers)
  list(APPEND CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/${script})
endforeach()
include(CPack)
