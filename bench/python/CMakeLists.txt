add_library(thenar_python_floor MODULE floor.cpp)
link_library_objects(thenar_python_floor ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
