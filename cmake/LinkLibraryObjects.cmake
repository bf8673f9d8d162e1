# Puts the library's objects, already compiled for its archive, into a shared library or a module that
# exports only what a linker version script lists.
function(link_library_objects target exports)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:thenar>)
  # The program takes these two from archives, which are not position-independent. Named first, the shared
  # ones leave the linker nothing to take from those. The archive `thenar` brings the other libraries.
  find_library(SHARED_SODIUM_LIBRARY sodium REQUIRED)
  find_library(SHARED_SVM_LIBRARY svm REQUIRED)
  target_link_libraries(${target} PRIVATE ${SHARED_SODIUM_LIBRARY} ${SHARED_SVM_LIBRARY} thenar)
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports})
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
endfunction()
