target_sources(thenar PRIVATE coin_flips.cpp encode.cpp line_filters.cpp match.cpp redundancy.cpp
  sketch.cpp sketch_scan.cpp symmetry.cpp target.cpp)

# GCC would keep each row of the field in a register for its next use, and spill the sums to make room.
set_source_files_properties(match.cpp TARGET_DIRECTORY thenar
  PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-predictive-commoning>)
