#include <cstdio>
#include <stdexcept>
#include <string>

#include "trials.hpp"

int main(int argc, char** argv) try {
  using namespace thenar::bench;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  const std::string trial = argc == 3 ? argv[1] : "";
  if (trial == "faults") {
    try_faults(std::stoi(argv[2]));
  } else if (trial == "races") {
    try_races(std::stoi(argv[2]));
  } else if (trial == "speed") {
    race_stores(std::stoul(argv[2]));
  } else {
    throw std::invalid_argument("give one of: faults COUNT | races COUNT | speed TEMPLATES");
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "thenar_cluster_bench: %s\n", error.what());
  return 2;
}
