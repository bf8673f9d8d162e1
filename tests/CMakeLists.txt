find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX "/(fuzz|installed)/[^/]+$")
add_executable(thenar_tests ${test_sources})
target_include_directories(thenar_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
link_opencv_archives(thenar_tests thenar)
target_link_libraries(thenar_tests PRIVATE
  thenar OpenCV::modules PkgConfig::highway fmt::fmt nlohmann_json::nlohmann_json
  GTest::gmock GTest::gtest_main rapidcheck)
# Their own code is compiled for longer than it runs.
target_compile_options(thenar_tests PRIVATE -O1)
add_dependencies(thenar_tests thenar_program)
target_compile_definitions(thenar_tests PRIVATE
  THENAR_PROGRAM="$<TARGET_FILE:thenar_program>" THENAR_TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

add_subdirectory(gallery)
add_subdirectory(image)
add_subdirectory(postgres)

option(THENAR_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
add_subdirectory(fuzz)

include(GoogleTest)
gtest_discover_tests(thenar_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
