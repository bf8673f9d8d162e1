find_package(CLI11 REQUIRED)

add_executable(thenar_program
  captures.cpp compare.cpp encode.cpp enroll.cpp evaluate.cpp experiments.cpp gallery.cpp gallery_arguments.cpp
  identify.cpp inspect.cpp labelled_set.cpp main.cpp method_arguments.cpp output.cpp progress_bar.cpp
  reference.cpp regions.cpp serve.cpp synth.cpp token.cpp train.cpp verify.cpp)
set_target_properties(thenar_program PROPERTIES OUTPUT_NAME thenar)
target_link_libraries(thenar_program PRIVATE thenar_server CLI11::CLI11 fmt::fmt)
link_opencv_archives(thenar_program thenar_json thenar)
