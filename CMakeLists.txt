cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/cmake/NameMissingPackages.cmake)
project(thenar VERSION 0.1.0 DESCRIPTION "Palm print and hand vein recognition" LANGUAGES CXX)

option(THENAR_TESTS "Build the tests" OFF)
option(THENAR_PYTHON "Build the Python module; needs pybind11 3" OFF)
option(THENAR_BENCH "Build the benchmarks" OFF)
option(THENAR_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(THENAR_UNITY "Compile each folder as one unit, which halves a full build" ON)
option(THENAR_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -fno-math-errno)
if(THENAR_WERROR)
  add_compile_options(-Werror)
endif()
if(THENAR_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
find_package(OpenCVModules REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
# Highway 1.0 compiles the target with a vector population count only when asked.
target_compile_definitions(PkgConfig::highway INTERFACE HWY_WANT_AVX3_DL)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)")
  # The kernels keep vectors in arrays, which SVE's cannot be. Every such processor has NEON.
  target_compile_definitions(PkgConfig::highway INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
  # x86's baseline rounds a product before it adds, and scores must agree with it.
  add_compile_options(-ffp-contract=off)
endif()

# The library is compiled once. This archive is for the program and the tests; what is installed for others
# is linked from the same objects.
add_library(thenar STATIC)
set_target_properties(thenar PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(thenar PRIVATE -fno-semantic-interposition)
add_library(thenar::thenar ALIAS thenar)
target_compile_features(thenar PUBLIC cxx_std_20)
target_include_directories(thenar PUBLIC include PRIVATE src)
target_link_libraries(thenar PRIVATE OpenCV::modules PkgConfig::highway fmt::fmt TBB::tbb)
# Only Highway's headers are used, and its library is slow to load: see src/base/simd.hpp.
target_link_options(thenar INTERFACE LINKER:--as-needed)

include(KernelOptions)

# Each folder uses only those before it.
foreach(folder base table image hand elastic score template manifest rates plot seal papers store gallery
    access evaluate experiments synth)
  add_subdirectory(src/${folder})
endforeach()

include(UnityByFolder)
unite_by_folder(thenar)

include(LinkLibraryObjects)
if(THENAR_PYTHON)
  add_subdirectory(python)
endif()
if(SKBUILD)
  return() # pip needs nothing more.
endif()

include(LinkOpenCVArchives)
add_subdirectory(json)
add_subdirectory(server)
add_subdirectory(cli)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(packaging)
endif()

if(THENAR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(THENAR_BENCH)
  add_subdirectory(bench)
endif()

foreach(target json server program tests thread_tests bench calibrate gallery_bench service_bench cluster_bench)
  unite_by_folder(thenar_${target})
endforeach()
