#pragma once

#include <string>

#include "captures.hpp"
#include "output.hpp"
#include "thenar/evaluate.hpp"
#include "thenar/synth.hpp"

namespace thenar::cli {

Status run_compare(const CaptureOptions& captures, double fmr, const Output& output);
Status run_encode(const CaptureOptions& captures, const std::string& destination, const Output& output);
Status run_evaluate(const std::string& manifest, EvaluationOptions options, const Output& output);
Status run_synth(const std::string& folder, const SyntheticSet& set, const Output& output);

}  // namespace thenar::cli
