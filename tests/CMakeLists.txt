find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(thenar_tests ${test_sources})
target_include_directories(thenar_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(thenar_tests PRIVATE
  thenar OpenCV::modules PkgConfig::highway fmt::fmt GTest::gmock GTest::gtest_main rapidcheck)

add_subdirectory(image)

include(GoogleTest)
gtest_discover_tests(thenar_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
