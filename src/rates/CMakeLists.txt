target_sources(thenar PRIVATE error_rates.cpp resampling.cpp score_counts.cpp)

# Plots depend on nothing else here.
add_subdirectory(../plot ${PROJECT_BINARY_DIR}/src/plot)
