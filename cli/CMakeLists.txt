find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(thenar_program
  captures.cpp compare.cpp encode.cpp enroll.cpp evaluate.cpp experiments.cpp gallery.cpp gallery_arguments.cpp
  identify.cpp inspect.cpp labelled_set.cpp main.cpp method_arguments.cpp output.cpp progress_bar.cpp regions.cpp
  synth.cpp train.cpp verify.cpp)
set_target_properties(thenar_program PROPERTIES OUTPUT_NAME thenar)
target_link_libraries(thenar_program PRIVATE thenar CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)
