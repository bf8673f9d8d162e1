add_executable(thenar_bench bare_loops.cpp capture_speed.cpp comparison_speed.cpp main.cpp race.cpp)
target_include_directories(thenar_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(thenar_bench PRIVATE thenar OpenCV::modules PkgConfig::codecs PkgConfig::highway fmt::fmt)
target_compile_definitions(thenar_bench PRIVATE THENAR_PROGRAM="$<TARGET_FILE:thenar_program>")
add_dependencies(thenar_bench thenar_program)

add_executable(thenar_calibrate calibration/faults.cpp calibration/main.cpp calibration/sample.cpp)
target_include_directories(thenar_calibrate PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(thenar_calibrate PRIVATE thenar OpenCV::modules fmt::fmt TBB::tbb)

add_subdirectory(gallery)
add_subdirectory(service)
add_subdirectory(python)
add_subdirectory(survey)
