target_sources(thenar PRIVATE coin_flips.cpp encode.cpp line_filters.cpp match.cpp redundancy.cpp
  symmetry.cpp target.cpp)
