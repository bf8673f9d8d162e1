target_sources(thenar PRIVATE baseline.cpp evaluate.cpp experiments.cpp material.cpp study.cpp
  thermal_stack_figures.cpp train.cpp wavelet_svm_figures.cpp)
