target_sources(thenar PRIVATE folder.cpp header.cpp manifest.cpp presentations.cpp)
