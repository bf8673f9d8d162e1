// The C++ calls that overhead.py races the Python package against. Loaded into the same process, the two can
// take turns; each loop runs here, so crossing over costs nothing that shows.
#include <vector>

#include "thenar/compare.hpp"

namespace {

using namespace thenar;

std::vector<Template> loaded;

Template palm_in(const char* file) { return *Template::from_file(file, Trait::palm); }

template <typename Call>
double last_of(int times, const Call& call) {
  double score = 0;
  for (int time = 0; time < times; ++time) score = call();
  return score;
}

}  // namespace

extern "C" {

THENAR_API void floor_load(const char* file) { loaded.push_back(palm_in(file)); }

THENAR_API double floor_compare_files(int times, const char* reference, const char* probe) {
  return last_of(times, [&] { return compare(palm_in(reference), palm_in(probe)).score.value; });
}

THENAR_API double floor_compare_templates(int times) {
  return last_of(times, [] { return compare(loaded[0], loaded[1]).score.value; });
}

THENAR_API double floor_probe(int times) {
  return last_of(times, [probe = Probe(loaded[1])] { return probe.score(loaded[0]).value; });
}

THENAR_API double floor_score_matrix() {
  std::vector<double> scores(loaded.size() * loaded.size());
  score_matrix(loaded, loaded, scores);
  return scores[1];
}

}  // extern "C"
