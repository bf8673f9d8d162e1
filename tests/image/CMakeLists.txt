# The tests encode their own files.
target_link_libraries(thenar_tests PRIVATE PkgConfig::codecs z)
