pkg_check_modules(codecs REQUIRED IMPORTED_TARGET GLOBAL libjpeg spng)

target_sources(thenar PRIVATE picture.cpp write.cpp)
target_link_libraries(thenar PRIVATE PkgConfig::codecs)
