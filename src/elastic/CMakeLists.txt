target_sources(thenar PRIVATE coin_flips.cpp encode.cpp line_filters.cpp match.cpp redundancy.cpp
  sketch.cpp sketch_scan.cpp symmetry.cpp target.cpp)

# GCC would keep each row of the field in a register for its next use, and spill the sums to make room.
# clang-tidy reads the sanitizer build's commands, and does not know the option.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT THENAR_SANITIZE)
  set_source_files_properties(match.cpp TARGET_DIRECTORY thenar
    PROPERTIES COMPILE_OPTIONS -fno-predictive-commoning)
endif()
