target_sources(thenar PRIVATE key.cpp secret.cpp wrap.cpp)

# Each shared library adds to the start of every command, so an archive is preferred.
find_library(SODIUM_LIBRARY NAMES libsodium.a sodium REQUIRED)
target_link_libraries(thenar PRIVATE ${SODIUM_LIBRARY})
