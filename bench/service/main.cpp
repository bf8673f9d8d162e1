#include "site.hpp"
#include "thenar/synth.hpp"

int main(int argc, char** argv) try {
  using namespace thenar;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  const std::vector<std::string> given(argv + 1, argv + argc);
  const bool is_speed = (given.size() == 1 || given.size() == 3) && given[0] == "speed";
  const bool is_load = given.size() == 2 && given[0] == "load";
  if (!is_speed && !is_load) throw std::invalid_argument("give one of: speed [A.jpg B.jpg] | load REQUESTS");

  const auto picture = [&](int nth) {
    if (given.size() < 3) return test::FormField{"palm", synthesize_png({.capture = nth})};
    std::ifstream file(given[1 + nth], std::ios::binary);
    return test::FormField{"palm", {std::istreambuf_iterator<char>(file), {}}};
  };
  bench::Site site(picture(0), picture(1));
  if (is_load) return load_service(site, std::stoi(given[1])) ? 0 : 1;
  race_service(site);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "thenar_service_bench: %s\n", error.what());
  return 2;
}
