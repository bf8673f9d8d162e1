target_sources(thenar PRIVATE calibration.cpp fusion.cpp)
