target_sources(thenar PRIVATE cut.cpp find_region.cpp finger_gaps.cpp fist.cpp foreground.cpp locate.cpp
  open_hand.cpp pose.cpp silhouette.cpp texture.cpp)
