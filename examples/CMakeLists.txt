# A project of its own, to copy from. It needs an installed Thenar.
cmake_minimum_required(VERSION 3.22)
project(thenar_examples LANGUAGES CXX)
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(thenar 0.1 REQUIRED)

add_executable(enroll_and_verify enroll_and_verify.cpp)
target_link_libraries(enroll_and_verify PRIVATE thenar::thenar)

add_executable(terminal terminal/camera.cpp terminal/main.cpp)
target_link_libraries(terminal PRIVATE thenar::thenar)
