target_sources(thenar PRIVATE delimited.cpp readings.cpp temperature_table.cpp)

# libcsv ships neither a CMake nor a pkg-config file.
find_library(CSV_LIBRARY csv REQUIRED)
target_link_libraries(thenar PRIVATE ${CSV_LIBRARY})
