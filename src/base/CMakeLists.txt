target_sources(thenar PRIVATE file.cpp names.cpp new_file.cpp runtime.cpp)
set_source_files_properties(runtime.cpp TARGET_DIRECTORY thenar
  PROPERTIES COMPILE_DEFINITIONS THENAR_VERSION="${PROJECT_VERSION}")
