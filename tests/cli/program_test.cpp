#include "support/program.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sstream>

#include "thenar/runtime.hpp"

namespace thenar {
namespace {

using nlohmann::json;
using test::run_program;
using testing::HasSubstr;
using Arguments = std::vector<std::string>;

json run_for_json(Arguments arguments, int status) {
  arguments.emplace_back("--json");
  const auto run = run_program(arguments);
  EXPECT_EQ(run.status, status) << run.output;
  return run.json();
}

std::vector<std::vector<std::string>> rows_under_header(const std::string& text) {
  std::vector<std::vector<std::string>> rows;
  std::istringstream lines(text.substr(text.find('\n') + 1));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(cell);
  }
  return rows;
}

class Program : public testing::Test {
 protected:
  void draw(int hands, int captures) {
    const json drawn = run_for_json({"synth", folder.path(), "--hands", std::to_string(hands), "--captures",
                                     std::to_string(captures), "--seed", "1", "--fists"},
                                    0);
    manifest = drawn.at("manifest");
    rows = rows_under_header(folder.read("manifest.csv"));
    ASSERT_EQ(rows.size(), drawn.at("rows"));
  }

  std::string palm(int row) const { return folder / rows.at(row).at(3); }
  std::string vein(int row) const { return folder / rows.at(row).at(4); }
  std::string blank() const {
    return folder.write("blank.pgm", "P5 200 200 255\n" + std::string(40'000, 'd'));
  }

  // The message goes to standard error, and with its code into the JSON.
  static void expect_error(const Arguments& arguments, const std::string& code, const std::string& words) {
    const auto run = run_program(arguments);
    EXPECT_EQ(run.status, 2);
    EXPECT_EQ(run.output, "");
    EXPECT_THAT(run.errors, HasSubstr(words));
    const json error = run_for_json(arguments, 2).at("error");
    EXPECT_EQ(error.at("code"), code) << words;
    EXPECT_THAT(error.at("message").get<std::string>(), HasSubstr(words));
  }

  test::ScratchFolder folder;
  std::string manifest;
  std::vector<std::vector<std::string>> rows;
};

TEST_F(Program, VersionNamesTheVectorTarget) {
  const auto run = run_program({"--version"});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.output, fmt::format("thenar {} ({})\n", version(), simd_target()));
}

TEST_F(Program, MistakesInTheArgumentsAreErrors) {
  expect_error({}, "usage", "give a command");
  expect_error({"compare", "--palm", "a"}, "usage", "--palm");
  expect_error({"evaluate", "a", "--protocol", "best"}, "usage", "best");
  expect_error({"gallery", "remove", "a", "--gallery", ""}, "usage", "--gallery: the value is empty");
  expect_error({"enroll", "a", "--palm", "a", "--replace", "--other-hand"}, "invalid_argument", "not both");
  expect_error({"synth", folder / "set", "--seed", "-1"}, "usage", "--seed: \"-1\" is not a whole number");
  expect_error({"compare"}, "invalid_argument", "give --palm");
  expect_error({"compare", "--palm", "a", "b", "--fmr", "6"}, "invalid_argument", "false match rate");
  expect_error({"evaluate", "a", "--threads", "0"}, "invalid_argument", "threads");
}

TEST_F(Program, ALeadingZeroDoesNotMakeANumberOctal) {
  EXPECT_EQ(run_for_json({"synth", folder.path(), "--hands", "01", "--captures", "010"}, 0).at("rows"), 10);
}

TEST_F(Program, CompareTellsAHandFromAnother) {
  draw(2, 3);
  const json both = run_for_json({"compare", "--palm", palm(0), palm(1), "--vein", vein(0), vein(1)}, 0);
  EXPECT_EQ(both.at("match"), true);
  EXPECT_EQ(both.at("threshold"), 6);
  EXPECT_GT(both.at("score"), both.at("scores").at("palm"));
  EXPECT_GT(both.at("score"), both.at("scores").at("vein"));

  const json strangers = run_for_json({"compare", "--palm", palm(0), palm(3), "--fmr", "1e-4"}, 1);
  EXPECT_EQ(strangers.at("match"), false);
  EXPECT_EQ(strangers.at("threshold"), 4);
  EXPECT_EQ(strangers.at("scores"), json({{"palm", strangers.at("score")}}));
  const auto borrowed_palm = run_program({"compare", "--palm", palm(0), palm(1), "--vein", vein(0), vein(3)});
  EXPECT_EQ(borrowed_palm.status, 1);
  EXPECT_THAT(borrowed_palm.output, testing::StartsWith("no match"));
}

TEST_F(Program, ATemplateStandsForItsPictureUnlessDamaged) {
  draw(1, 2);
  const std::string saved = folder / "saved";
  run_for_json({"encode", "--palm", palm(0), "--out", saved}, 0);
  EXPECT_EQ(run_for_json({"compare", "--palm", saved, palm(1)}, 0),
            run_for_json({"compare", "--palm", palm(0), palm(1)}, 0));
  expect_error({"encode", "--palm", palm(1), "--out", saved}, "unwritable_file", "exists");
  expect_error({"compare", "--vein", saved, saved}, "trait_mismatch", saved);

  std::string bytes = folder.read("saved");
  expect_error({"compare", "--palm", saved, folder.write("short", bytes.substr(0, 500))}, "invalid_template",
               "short");
  bytes[bytes.size() / 2] ^= 1;
  expect_error({"compare", "--palm", saved, folder.write("flipped", bytes)}, "invalid_template", "flipped");
}

TEST_F(Program, AFileThatIsNoPictureIsNamedWithTheCause) {
  draw(1, 1);
  const std::string picture = folder.read(rows[0][3]);
  const auto expect_fault = [&](const std::string& file, const std::string& code, const std::string& cause) {
    expect_error({"compare", "--palm", file, file}, code, file + ": ");
    EXPECT_THAT(run_program({"compare", "--palm", palm(0), file}).errors,
                testing::ContainsRegex(": .*: .*" + cause));
  };
  expect_fault(folder / "a.jpg", "unreadable_file", "No such file");
  expect_fault(folder.write("b.jpg", ""), "invalid_image", "empty");
  expect_fault(folder.write("c.jpg", picture.substr(0, picture.size() / 2)), "invalid_image",
               "(truncated|cut short)");
  expect_fault(folder.write("d.jpg", "Dear reader,\n"), "invalid_image", "not a");
  expect_fault(folder.write("e.pgm", "P5 10001 10000 255\n"), "too_large", "megapixels");
}

TEST_F(Program, BlankPicturesAreRefusedAndNeverMatch) {
  for (const char* option : {"--palm", "--vein", "--palm-crop", "--vein-crop"}) {
    const json answer = run_for_json({"compare", option, blank(), blank()}, 3);
    EXPECT_FALSE(answer.contains("match"));
    EXPECT_NE(answer.at("refusal").at("reason").get<std::string>(), "");
    EXPECT_NE(answer.at("refusal").at("advice").get<std::string>(), "");
  }
  run_for_json({"encode", "--palm", blank(), "--out", folder / "saved"}, 3);
  EXPECT_FALSE(exists(folder / "saved"));
}

TEST_F(Program, EvaluateSeparatesSyntheticHandsOnAnyNumberOfThreads) {
  draw(3, 3);
  blank();
  folder.write("manifest.csv", folder.read("manifest.csv") + rows[0][0] + ",,2,blank.pgm,blank.pgm\n");
  const json result =
      run_for_json({"evaluate", manifest, "--scores", folder / "all.csv", "--fmr", "1e-4"}, 0);
  const json none = {{"1e-3", nullptr}, {"1e-4", nullptr}, {"1e-5", nullptr}, {"1e-6", nullptr}};
  const json expected = {{"rows", 10},
                         {"refused", 1},
                         {"people", 2},
                         {"genuine_pairs", 9},
                         {"impostor_pairs", 27},
                         {"eer", 0},
                         {"rank1", 1},
                         {"fnmr_at_fmr", none},
                         {"measured_fmr", none},
                         {"failure_to_acquire", 0.1},
                         {"at_threshold", {{"fmr", 0}, {"fnmr", 0}, {"frr", 3.0 / 12}}}};
  for (const auto& [key, value] : expected.items()) EXPECT_EQ(result.at(key), value) << key;
  EXPECT_GT(result.at("intervals").at("eer").at(1), 0.2);
  const json refusal = result.at("refusals").at(0);
  EXPECT_EQ(refusal.at("line"), 11);
  EXPECT_EQ(result.at("refused_by_reason").at(refusal.at("reason").get<std::string>()), 1);

  EXPECT_EQ(
      run_for_json(
          {"evaluate", folder.path(), "--scores", folder / "one.csv", "--fmr", "1e-4", "--threads", "1"}, 0),
      result);
  EXPECT_EQ(folder.read("one.csv"), folder.read("all.csv"));
  EXPECT_EQ(std::stod(rows_under_header(folder.read("all.csv")).at(0).at(2)),
            run_for_json({"compare", "--palm", palm(0), palm(1), "--vein", vein(0), vein(1)}, 0).at("score"));
}

TEST_F(Program, AnEnrolledHandScoresItsBestSampleLessTheExtraChance) {
  draw(2, 3);
  for (int row = 0; row < 6; ++row) {
    const auto session = folder / "set" / rows[row][0] / rows[row][2];
    create_directories(session);
    std::filesystem::copy_file(palm(row), session / fmt::format("{}.jpg", row));
  }
  const Arguments across = {"evaluate",      folder / "set", "--protocol",
                            "cross-session", "--scores",     folder / "s.csv"};
  EXPECT_THAT(run_program(across).output, testing::ContainsRegex("4 genuine, 4 impostor.*EER +< "));
  const auto singly = rows_under_header(folder.read("s.csv"));

  Arguments enrolled = across;
  enrolled.insert(enrolled.end(), {"--enroll", "2", "--by", "hand", "--report", folder / "report.html"});
  EXPECT_EQ(run_for_json(enrolled, 0).at("groups").at(1).at("genuine_pairs"), 1);
  const auto best = rows_under_header(folder.read("s.csv")).at(0);
  EXPECT_NEAR(std::stod(best.at(2)), std::max(std::stod(singly[0][2]), std::stod(singly[1][2])) - 0.301,
              0.002);
  EXPECT_EQ(best.at(4), rows[0][0]);
  EXPECT_THAT(folder.read("report.html"), HasSubstr("first of 2 samples"));
}

TEST_F(Program, ExportedCropsEvaluateLikeTheirPictures) {
  draw(2, 3);
  blank();
  folder.write("manifest.csv", folder.read("manifest.csv") + "x,,2,blank.pgm,blank.pgm\n");
  const json exported = run_for_json({"regions", manifest, folder / "crops"}, 0);
  EXPECT_EQ(exported.at("refused"), 1);
  EXPECT_THAT(folder.read("crops/manifest.csv"),
              testing::StartsWith(fmt::format("hand,person,session,palm_crop,vein_crop,original\n"
                                              "{},{},1,palm/000001.png,vein/000001.png,{}+{}\n",
                                              rows[0][0], rows[0][1], rows[0][3], rows[0][4])));
  expect_error({"regions", manifest, folder / "crops"}, "unwritable_file", "new or empty");

  const Arguments evaluate = {"evaluate", exported.at("manifest"), "--scores", folder / "s.csv"};
  EXPECT_EQ(run_for_json(evaluate, 0).at("eer"), 0);
  const json other =
      run_for_json({"evaluate", folder / "crops", "--against", folder / "s.csv"}, 0).at("against").at(0);
  EXPECT_EQ(other.at("same_pairs"), true);
  EXPECT_EQ(other.at("genuine_pairs"), 6);
  EXPECT_EQ(other.at("difference").at("eer"), 0);
  EXPECT_LT(other.at("intervals").at("difference").at("eer").at(0), 0);
}

TEST_F(Program, EvaluateNamesMissingFilesBeforeReadingAny) {
  folder.write("text.png", "Dear reader,\n");
  folder.write("empty.png", "");
  const Arguments evaluate = {"evaluate", folder / "list.csv", "--scores", folder / "s.csv"};
  folder.write("list.csv", "hand,palm\na,text.png\na,gone.png\na,empty.png\n");
  expect_error(evaluate, "unreadable_file", "line 3: " + (folder / "gone.png").string());
  expect_error(evaluate, "unreadable_file", "2 rows have a file that cannot be read");
  folder.write("list.csv", "hand,palm\n\na,text.png\n");
  expect_error(evaluate, "invalid_image", "line 3: " + (folder / "text.png").string());
  EXPECT_FALSE(exists(folder / "s.csv"));
  expect_error({"evaluate", folder / "list.csv", "--against", folder / "gone.csv"}, "unreadable_file",
               "gone.csv");
}

}  // namespace
}  // namespace thenar
