target_sources(thenar PRIVATE picture.cpp)
