#pragma once

#include <map>

#include "experiments/material.hpp"

namespace thenar::papers {

/// What the experiments have found so far. Nothing reaches the disk until all of them have run.
struct Notebook {
  /// A headline figure, with the default engine's beside it.
  void add_result(ExperimentResult result, const Trial& trial, std::span<const Templates> templates);
  /// Adds a line to a splits file for each of a claim's rows in one role, after the cells in `start`.
  void add_split(const std::string& file, std::string_view start, const Claim& claim, std::string_view role,
                 const Rows& rows);

  const Study& study;
  std::map<std::string, std::string> files;  ///< Text by name.
  std::vector<ExperimentResult> results;
};

/// The 2015 paper's figures 15 to 18. `parameters.method` is wavelet-svm.
void run_wavelet_svm_experiments(const Material& material, const Cohort& cohort,
                                 const MethodOptions& parameters, const EvaluationProgress& progress,
                                 Notebook& notebook);

/// The 2004 paper's figure 11.
void run_thermal_stack_experiments(const Material& material, const Cohort& cohort, MethodOptions parameters,
                                   Notebook& notebook);

}  // namespace thenar::papers
