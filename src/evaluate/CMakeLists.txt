target_sources(thenar PRIVATE evaluate.cpp manifest.cpp pairing.cpp presentations.cpp score_file.cpp
  tally.cpp)
