target_sources(thenar PRIVATE coin_flips.cpp encode.cpp line_filters.cpp match.cpp redundancy.cpp
  sketch.cpp sketch_scan.cpp symmetry.cpp target.cpp)

keep_sums_in_registers(encode.cpp match.cpp sketch_scan.cpp)
