# tests/postgres adds this folder, and runs the trials briefly.
add_executable(thenar_cluster_bench faults.cpp main.cpp races.cpp speed.cpp ../race.cpp)
target_include_directories(thenar_cluster_bench PRIVATE .. ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(thenar_cluster_bench PRIVATE
  thenar thenar_postgres_support OpenCV::modules fmt::fmt TBB::tbb nlohmann_json::nlohmann_json)
target_compile_definitions(thenar_cluster_bench PRIVATE THENAR_PROGRAM="$<TARGET_FILE:thenar_program>")
add_dependencies(thenar_cluster_bench thenar_program)
