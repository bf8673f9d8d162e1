target_sources(thenar PRIVATE file.cpp parallel.cpp names.cpp runtime.cpp shared_library.cpp simd.cpp)
target_link_libraries(thenar PRIVATE ${CMAKE_DL_LIBS})
set_source_files_properties(runtime.cpp TARGET_DIRECTORY thenar
  PROPERTIES COMPILE_DEFINITIONS THENAR_VERSION="${PROJECT_VERSION}")
