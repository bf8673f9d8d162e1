find_package(nlohmann_json REQUIRED)

add_library(thenar_json STATIC results.cpp times.cpp)
target_include_directories(thenar_json PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(thenar_json PUBLIC thenar nlohmann_json::nlohmann_json PRIVATE fmt::fmt)
