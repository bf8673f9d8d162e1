// Writes the fuzzers' first inputs into the folders flir/ and table/ under its argument.
#include <filesystem>
#include <fstream>
#include <string>

#include "image/encoders.hpp"

int main(int count, char** arguments) {
  using thenar::test::FlirOptions;
  if (count != 2) return 2;
  int number = 0;
  const auto create = [&](const char* reader) {
    const auto folder = std::filesystem::path(arguments[1]) / reader;
    create_directories(folder);
    return std::ofstream(folder / std::to_string(++number), std::ios::binary);
  };
  const cv::Mat1w counts({2, 3}, {13046, 13100, 14000, 15000, 16000, 16736});
  for (const auto raw : {FlirOptions::Raw::words, FlirOptions::Raw::png, FlirOptions::Raw::swapped_png}) {
    for (const bool big_endian : {false, true}) {
      auto file = create("flir");
      const std::string container = thenar::test::flir_container(counts, {raw, big_endian});
      for (const auto& segment : thenar::test::flir_segments(container, big_endian ? 600 : 2000))
        file << segment;
    }
  }
  for (const char* table :
       {"21.5,22,NaN\n-3e1,>150,\"25\"\n", "Temperature [°F]\r\nFrame 1;70,5;71;\r\n;72;93,25;\r\n",
        "\t0\t1\t2\n0\t295 K\t296\t297\n1\t298\t299\t300\n2\t301\t302\tinf\nEnd\n",
        "29501 29602  0\n30003 30104 65535\n"}) {
    create("table") << table;
  }
}
