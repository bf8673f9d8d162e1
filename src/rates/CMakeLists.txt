target_sources(thenar PRIVATE error_rates.cpp score_counts.cpp)
