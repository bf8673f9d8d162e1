# Given as CMAKE_PROJECT_INCLUDE, this compiles each folder of the library and the tests as one unit. Nearly
# all of clang-tidy's time goes on the headers that every file includes, so it runs several times faster.
# Private names must then differ within a folder.
function(unite_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    # Highway includes a kernel's file once per target, so it must stand alone.
    file(STRINGS ${source} is_kernel REGEX "foreach_target")
    if(NOT is_kernel)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

cmake_language(DEFER CALL unite_by_folder thenar)
cmake_language(DEFER CALL unite_by_folder thenar_tests)
