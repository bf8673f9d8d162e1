target_sources(thenar PRIVATE aligner.cpp banding.cpp blemishes.cpp cut.cpp detector.cpp
  drawings.cpp find_region.cpp geometry.cpp judge.cpp locate.cpp
  network.cpp quality.cpp texture.cpp view.cpp weights.cpp)

keep_sums_in_registers(network.cpp)

set(weights ${CMAKE_CURRENT_SOURCE_DIR}/weights)
set_source_files_properties(weights.cpp TARGET_DIRECTORY thenar PROPERTIES
  COMPILE_DEFINITIONS WEIGHTS_FOLDER="${weights}"
  OBJECT_DEPENDS "${weights}/detector.bin;${weights}/aligner.bin")
