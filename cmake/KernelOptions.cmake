# keep_sums_in_registers(FILE...) is for the library's kernels that keep many running sums in vectors.
# With partial redundancy elimination GCC holds each sum twice and copies it on every turn of the loop. With
# predictive commoning it keeps what it has loaded for its next use, and spills the sums to make room.
# clang-tidy reads the sanitizer build's commands, and does not know the options.
function(keep_sums_in_registers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT THENAR_SANITIZE)
    set_source_files_properties(${ARGN} TARGET_DIRECTORY thenar
      PROPERTIES COMPILE_OPTIONS "-fno-tree-pre;-fno-predictive-commoning")
  endif()
endfunction()
