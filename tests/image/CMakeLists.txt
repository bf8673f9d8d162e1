# The tests encode their own files, and run the colour pass on every Highway target.
target_link_libraries(thenar_tests PRIVATE PkgConfig::codecs PkgConfig::highway)
