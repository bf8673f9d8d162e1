# Declared even when they are not built, so that clang-tidy knows how to compile them.
add_executable(fuzz_flir EXCLUDE_FROM_ALL flir.cpp)
add_executable(fuzz_table EXCLUDE_FROM_ALL table.cpp)
add_executable(fuzz_seeds EXCLUDE_FROM_ALL seeds.cpp ../image/encoders.cpp)
target_link_libraries(fuzz_seeds PRIVATE PkgConfig::codecs GTest::gtest)
foreach(target fuzz_flir fuzz_table fuzz_seeds)
  target_include_directories(${target} PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE thenar OpenCV::modules)
endforeach()

if(THENAR_FUZZ)
  target_compile_options(thenar PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(thenar INTERFACE -fsanitize=fuzzer-no-link)
  target_link_options(fuzz_flir PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_table PRIVATE -fsanitize=fuzzer)
  add_custom_target(fuzzers
    COMMAND fuzz_seeds ${PROJECT_BINARY_DIR}/corpus
    DEPENDS fuzz_flir fuzz_table)
endif()
