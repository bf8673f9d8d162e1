target_sources(thenar PRIVATE audit.cpp decisions.cpp ledger.cpp limits.cpp people.cpp tokens.cpp)
