target_sources(thenar PRIVATE
  features.cpp histogram.cpp inspect.cpp model.cpp model_consistency.cpp model_format.cpp options.cpp
  trial.cpp
  region/cut.cpp region/distance_profile.cpp region/finger_webs.cpp region/site.cpp region/search.cpp
  region/fist.cpp region/gaps.cpp region/segmentation.cpp region/silhouette.cpp
  thermal_stack/dominant_points.cpp thermal_stack/feature_points.cpp thermal_stack/optimal_on_set.cpp
  thermal_stack/stack_filter.cpp thermal_stack/verifier.cpp thermal_stack/weights.cpp
  wavelet_svm/folds.cpp wavelet_svm/fusion.cpp wavelet_svm/haar.cpp wavelet_svm/kernel_search.cpp
  wavelet_svm/lines.cpp wavelet_svm/machine.cpp wavelet_svm/verifier.cpp)

# An archive, like libsodium's, to keep the program's start short. Boost and cereal are headers only.
find_library(SVM_LIBRARY NAMES libsvm.a svm REQUIRED)
find_package(Boost REQUIRED)
find_package(cereal REQUIRED)
target_link_libraries(thenar PRIVATE ${SVM_LIBRARY} Boost::headers cereal::cereal)
