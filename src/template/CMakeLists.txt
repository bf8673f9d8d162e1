target_sources(thenar PRIVATE batch.cpp compare.cpp examine.cpp format.cpp inspect.cpp poses.cpp score_matrix.cpp
  template.cpp)

find_package(ZLIB REQUIRED)
target_link_libraries(thenar PRIVATE ZLIB::ZLIB)
