add_library(thenar_survey MODULE native.cpp)
link_library_objects(thenar_survey ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
