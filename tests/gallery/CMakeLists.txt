target_link_libraries(thenar_tests PRIVATE sqlite3 z)

# For scripts/check_threads.sh. These take the place of the library's own objects, which are whole folders.
file(GLOB shared_state CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/gallery/*.cpp ${PROJECT_SOURCE_DIR}/src/store/*.cpp)
add_executable(thenar_thread_tests EXCLUDE_FROM_ALL threads_test.cpp ${shared_state})
set_target_properties(thenar_thread_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(thenar_thread_tests PRIVATE -fsanitize=thread -O0 -g1)
target_link_options(thenar_thread_tests PRIVATE -fsanitize=thread)
target_include_directories(thenar_thread_tests PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(thenar_thread_tests PRIVATE thenar fmt::fmt GTest::gtest_main)
