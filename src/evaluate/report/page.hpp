#pragma once

#include "evaluate/method.hpp"
#include "evaluate/report/plots.hpp"
#include "evaluate/suspects.hpp"

namespace thenar::report {

struct Contents {
  const Evaluation& evaluation;
  const EvaluationOptions& options;
  const Pairing& pairing;
  const Method& method;
  const Standings& standings;
  const std::vector<Suspect>& suspects;
  const std::vector<Figure>& figures;
};

/// One HTML page that needs no other file and runs no script.
std::string page(const Contents& contents);

}  // namespace thenar::report
