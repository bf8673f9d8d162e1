#pragma once

// The way in for any method of comparing hands. evaluate.cpp is the model:
//
//   const Manifest manifest = Manifest::read(file);
//   Assessment assessment(manifest, options);       // Finds what it can wrong, before the long work.
//   ...                                             // Read the captures and note which rows are refused.
//   const Pairing pairing(manifest, roles, refused);
//   return assessment.run(pairing, refusals, method);
//
// `roles` comes from `assign_roles`, or is filled in by a protocol of the method's own. A method that learns
// one model per hand sets `Roles::enrolled` and lists each hand's training rows as one reference.

#include <list>

#include "base/file.hpp"
#include "evaluate/import_scores.hpp"
#include "evaluate/method.hpp"

namespace thenar {

/// Turns a method's scores into rates, and into the score file, report and plots that the options ask for.
/// It refers to the manifest and the options. Every fault throws `Error`.
class Assessment {
 public:
  Assessment(const Manifest& manifest, const EvaluationOptions& options);

  /// Call it once.
  Evaluation run(const Pairing& pairing, std::vector<RefusedRow> refusals, const Method& method);

 private:
  void compare(const Pairing& pairing, const Method& method, Tally& tally);

  const EvaluationOptions& options_;
  Groups groups_;
  std::list<ScoreImport> imports_;
  std::optional<OutputFile> scores_file_;
  std::optional<OutputFile> report_file_;
};

}  // namespace thenar
