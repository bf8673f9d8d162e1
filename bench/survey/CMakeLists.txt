add_library(thenar_survey MODULE native.cpp)
link_library_objects(thenar_survey ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(thenar_survey PRIVATE ${PROJECT_SOURCE_DIR}/src)
