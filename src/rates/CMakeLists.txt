target_sources(thenar PRIVATE error_rates.cpp resampling.cpp score_counts.cpp)
