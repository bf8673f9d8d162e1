# libtiff 4.5 is the first with error handlers that are not process-wide.
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET GLOBAL
  libjpeg spng libisal libtiff-4>=4.5 libwebp libwebpdemux)

target_sources(thenar PRIVATE
  bmp.cpp colour.cpp false_colour.cpp faults.cpp flir.cpp frame.cpp image.cpp jpeg.cpp jpeg_coefficients.cpp
  lepton.cpp orientation.cpp picture.cpp png.cpp png_feed.cpp pnm.cpp radiometry.cpp raster.cpp shrink.cpp
  source.cpp temperatures.cpp tiff.cpp tiff_file.cpp trace.cpp webp.cpp word_order.cpp write.cpp)
target_link_libraries(thenar PRIVATE PkgConfig::codecs)
