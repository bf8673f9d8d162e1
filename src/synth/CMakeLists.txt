target_sources(thenar PRIVATE
  anatomy.cpp camera.cpp coverage.cpp fist_photograph.cpp heat_photograph.cpp marks.cpp outline.cpp
  palm_photograph.cpp palm_print.cpp path.cpp relief.cpp render.cpp set.cpp veins.cpp)
