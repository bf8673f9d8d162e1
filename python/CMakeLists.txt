find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
  OUTPUT_VARIABLE pybind11_hint OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(pybind11 3 CONFIG REQUIRED HINTS ${pybind11_hint})

Python_add_library(thenar_python MODULE WITH_SOABI
  binding/arguments.cpp binding/captures.cpp binding/gallery.cpp binding/labelled_sets.cpp binding/module.cpp
  binding/results.cpp binding/watch.cpp)
link_library_objects(thenar_python ${CMAKE_CURRENT_SOURCE_DIR}/binding/exports.map)
target_link_libraries(thenar_python PRIVATE pybind11::headers fmt::fmt)
# Nearly all of the compiler's time goes on pybind11's headers, and none of this code is hot.
target_compile_options(thenar_python PRIVATE -O1)
set_target_properties(thenar_python PROPERTIES
  OUTPUT_NAME _core UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 LIBRARY_OUTPUT_DIRECTORY thenar)
install(TARGETS thenar_python DESTINATION thenar COMPONENT python EXCLUDE_FROM_ALL)

# With these beside the module, this build folder can go on PYTHONPATH.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/thenar)
file(GLOB package CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} thenar/*.py)
foreach(file IN LISTS package)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${CMAKE_CURRENT_BINARY_DIR}/${file} SYMBOLIC)
endforeach()
