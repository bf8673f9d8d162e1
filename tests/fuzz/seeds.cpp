// Writes the fuzzers' first inputs into a folder for each under its argument.
#include <filesystem>
#include <fstream>
#include <string>

#include "image/encoders.hpp"
#include "papers/model_content.hpp"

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
  const cv::Mat3b rgb({2, 3}, {{9, 9, 9}, {200, 0, 0}, {0, 90, 0}, {0, 0, 70}, {1, 2, 3}, {255, 255, 255}});
  const std::string greys("\0\0\0\0\x50\x50\x50\0", 8);
  for (const std::string& picture :
       {thenar::test::jpeg(rgb, {.progressive = true}), thenar::test::png(rgb),
        thenar::test::png(counts, {.interlaced = true}), thenar::test::tiff(rgb), thenar::test::webp(rgb),
        thenar::test::bmp({1, 2, 24, 0, "", "", "abc.def."}),
        thenar::test::bmp({3, 1, 8, 1, "", greys, std::string("\3\1\0\1", 4)}),
        std::string("P5\n# note\n2 1\n1023\n\1a\2b"), std::string("P3 2 1 255 1 22 133 4 55 166\n")}) {
    create("picture") << picture;
  }
  for (const char* table :
       {"21.5,22,NaN\n-3e1,>150,\"25\"\n", "Temperature [°F]\r\nFrame 1;70,5;71;\r\n;72;93,25;\r\n",
        "\t0\t1\t2\n0\t295 K\t296\t297\n1\t298\t299\t300\n2\t301\t302\tinf\nEnd\n",
        "29501 29602  0\n30003 30104 65535\n"}) {
    create("table") << table;
  }
  for (const char* manifest : {"hand,person,session,palm,vein\na,p,1,a.jpg,a.png\nb,p,2,\"b,1.jpg\",b.png\n",
                               "\xEF\xBB\xBFHands of 2027\r\n\r\nHand;Palm "
                               "Crop;Note\r\n1;x\\\\a.bmp;\"two\r\nlines\"\r\n;;\r\n2;b.bmp;\r\n",
                               "sep=\t\nhand\tvein_crop\n 1 \t/a.png\n"}) {
    create("manifest") << manifest;
  }
  for (const char* names : {R"(name="palm"; filename="a \"b\";.jpg")", "name=id; filename*=utf-8''a.jpg"}) {
    create("form") << "multipart/form-data; boundary=\"b\"\n--b\r\nContent-Type: image/jpeg\r\n"
                   << "Content-Disposition: form-data; " << names << "\r\n\r\nvalue\r\n--b--\r\n";
  }
  const std::filesystem::path tests = THENAR_TEST_FOLDER;
  for (const char* name : {"palm.template", "vein.template"})
    create("template") << std::ifstream(tests / "template/format-1" / name, std::ios::binary).rdbuf();
  const auto key = thenar::Key::load(tests / "papers/fixtures/key");
  for (const char* name : {"thermal-stack.model", "wavelet-svm.model"})
    create("model") << thenar::papers::serialise(
        thenar::Model::load(tests / "papers/fixtures" / name, key).content());
}
