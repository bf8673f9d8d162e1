# Only the header is needed here: the library is loaded when a server starts.
pkg_check_modules(microhttpd REQUIRED libmicrohttpd>=0.9.71)

file(GLOB served_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/console/site/* openapi.json)
list(FILTER served_files EXCLUDE REGEX "\\.d\\.ts$")
set(served_list "")
foreach(file IN LISTS served_files)
  cmake_path(GET file FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} symbol)
  string(APPEND served_list "SERVED_FILE(${symbol}, \"${name}\", \"${file}\")\n")
endforeach()
file(GENERATE OUTPUT served_files.inc CONTENT "${served_list}")
set_source_files_properties(files.cpp PROPERTIES OBJECT_DEPENDS "${served_files}")

add_library(thenar_server STATIC
  admin_routes.cpp audit_routes.cpp capture_routes.cpp daemon.cpp exchange.cpp fields.cpp files.cpp follower.cpp form.cpp
  listener.cpp metrics.cpp multipart.cpp quota.cpp reply.cpp response.cpp routes.cpp serve.cpp turns.cpp
  watchdog.cpp)
target_include_directories(thenar_server PRIVATE
  ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR} ${microhttpd_INCLUDE_DIRS})
target_link_libraries(thenar_server PUBLIC thenar_json PRIVATE fmt::fmt TBB::tbb)
