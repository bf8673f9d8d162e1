# link_opencv_archives(PROGRAM OUR-LIBRARY...) gives a program OpenCV from its archives, where they link.
# Debian's shared libraries bring in LAPACK, OpenGL and ten more, and loading them all takes a fifth of a short
# command's time. The archives name LAPACK for the algebra of large matrices, and OpenGL for textures. Thenar
# uses neither, so those names get no address; the tests are linked the same way, and would crash on a use.
function(link_opencv_archives program)
  find_library(OpenCV_CORE_ARCHIVE libopencv_core.a)
  find_library(OpenCV_IMGPROC_ARCHIVE libopencv_imgproc.a)
  if(THENAR_SANITIZE OR NOT OpenCV_CORE_ARCHIVE OR NOT OpenCV_IMGPROC_ARCHIVE)
    return()
  endif()

  set(unused glXGetProcAddressARB cblas_sgemm cblas_dgemm cblas_cgemm cblas_zgemm)
  foreach(routine gels geqrf gesdd gesv getrf posv potrf)
    list(APPEND unused s${routine}_ d${routine}_)
  endforeach()
  list(TRANSFORM unused REPLACE ".+" "LINKER:--defsym=\\0=0")
  set(CMAKE_REQUIRED_LINK_OPTIONS ${unused} LINKER:--gc-sections)
  set(CMAKE_REQUIRED_LIBRARIES ${OpenCV_IMGPROC_ARCHIVE} ${OpenCV_CORE_ARCHIVE} TBB::tbb z)
  set(CMAKE_REQUIRED_INCLUDES ${OpenCV_INCLUDE_DIR})
  include(CheckCXXSourceCompiles)
  check_cxx_source_compiles("
    #include <opencv2/imgproc.hpp>
    int main() { cv::Mat m; cv::warpAffine(m, m, m, {}); cv::resize(m, m, {}); cv::cvtColor(m, m, 0); }"
    OpenCV_ARCHIVES_LINK)
  if(OpenCV_ARCHIVES_LINK)
    # Named before the shared libraries that `thenar` brings, they leave the linker nothing to take from those.
    target_link_libraries(${program} PRIVATE ${ARGN} ${CMAKE_REQUIRED_LIBRARIES})
    target_link_options(${program} PRIVATE ${CMAKE_REQUIRED_LINK_OPTIONS})
  endif()
endfunction()
