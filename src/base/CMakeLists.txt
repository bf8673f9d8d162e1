target_sources(thenar PRIVATE file.cpp)
