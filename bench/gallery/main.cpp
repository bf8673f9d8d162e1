#include <cstdio>
#include <string>
#include <vector>

#include "measures.hpp"

int main(int argc, char** argv) try {
  using namespace thenar::bench;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  const std::vector<std::string> given(argv + 1, argv + argc);
  const auto is = [&](const char* name, std::size_t values) {
    return given.size() == values + 1 && given[0] == name;
  };
  if (is("speed", 2) || is("speed", 3)) {
    race_gallery(given[1], std::stoul(given[2]), is("speed", 3) ? given[3] : "");
  } else if (is("fill", 2)) {
    filled_gallery(given[1], std::stoul(given[2]), std::stoul(given[2]));
  } else if (is("bulk", 2)) {
    time_bulk_enrolment(given[1], std::stoul(given[2]));
  } else if (is("shortlist", 1)) {
    measure_shortlist(given[1]);
  } else if (is("sensor", 2)) {
    measure_faulty_sensors(given[1], given[2]);
  } else {
    throw std::invalid_argument(
        "give one of: speed FOLDER TEMPLATES [MANIFEST] | fill FOLDER PEOPLE | bulk FOLDER PEOPLE | "
        "shortlist MANIFEST | sensor "
        "FOLDER MANIFEST");
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "thenar_gallery_bench: %s\n", error.what());
  return 2;
}
