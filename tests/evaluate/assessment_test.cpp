#include "evaluate/assessment.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>

#include "evaluate/report/data_url.hpp"
#include "rates/scramble.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace thenar {
namespace {

using test::throws;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using Row = Manifest::Row;
using Scorer = std::function<double(const Row& probe, const Row& reference)>;

// Assesses a made-up method, which reads no picture and refuses the rows whose file is named "bad".
class AssessmentTest : public testing::Test {
 protected:
  Evaluation assess(const std::string& text, const Scorer& score) const {
    const Manifest manifest = Manifest::read(folder.write("list.csv", text));
    std::vector<bool> refused;
    std::vector<RefusedRow> refusals;
    for (const Row& row : manifest.rows) {
      refused.push_back(row.key().starts_with("bad"));
      if (refused.back()) refusals.push_back({row.line, row.key(), {RefusalReason::no_hand, "Show a hand."}});
    }
    Assessment assessment(manifest, options);
    const Pairing pairing(manifest, assign_roles(manifest, options.protocol, options.enroll, refused),
                          refused);
    const auto scores_of = [&](std::size_t probe) {
      std::vector<double> scores(pairing.references_of(probe));
      for (std::size_t nth = 0; nth < scores.size(); ++nth)
        scores[nth] = score(manifest.rows[pairing.probes()[probe].row()],
                            manifest.rows[pairing.references()[nth].row()]);
      return scores;
    };
    return assessment.run(pairing, refusals, {"made up", scale, scores_of, [](std::size_t) {
                                                return std::vector<Thumbnail>{{2, {0, 1, 2, 3}}};
                                              }});
  }

  // Three probes against three references, worked by hand. The hands a and b are one person's.
  Evaluation assess_small_case() {
    options.protocol = Protocol::cross_session;
    const std::map<std::string, std::array<double, 3>> scores = {
        {"a2", {9, 7, -1}}, {"b2", {4, 4, 0}}, {"c2", {2, 3, 1}}};
    return assess(
        "hand,person,session,skin,palm\n"
        "a,p,1,dark,a1\nb,p,1,dark,b1\nc,q,1,fair,c1\na,p,2,dark,a2\nb,p,2,dark,b2\nc,q,2,fair,c2\nc,q,2,"
        "fair,bad\n",
        [&](const Row& probe, const Row& reference) { return scores.at(probe.key())[reference.hand_index]; });
  }

  // Rows named HAND-SESSION, in two sessions.
  static std::string many_hands(int hands) {
    std::string text = "hand,session,palm\n";
    for (int row = 0; row < 2 * hands; ++row) text += fmt::format("{0},{1},{0}-{1}\n", row / 2, row % 2);
    return text;
  }

  // Even from 0 to 1 for impostors, and `lead` higher for genuine pairs: the EER is (1 - lead) / 2.
  static Scorer overlapping(double lead, std::uint64_t seed = 0) {
    return [=](const Row& probe, const Row& reference) {
      return (scramble(seed << 40 | probe.line << 20 | reference.line) >> 11) * 0x1p-53 +
             (probe.hand == reference.hand ? lead : 0);
    };
  }

  // Saves a method's scores, and makes them the ones that the next is set against.
  void save_as_other(const std::string& text, const Scorer& score) {
    options.scores_file = folder / "other.csv";
    assess(text, score);
    options.against = {std::exchange(options.scores_file, {})};
  }

  test::ScratchFolder folder;
  EvaluationOptions options;
  ScoreScale scale = {.threshold = 4};
};

TEST_F(AssessmentTest, RatesAgreeWithACaseWorkedByHand) {
  const Evaluation evaluation = assess_small_case();
  EXPECT_EQ(evaluation.people, 2U);
  EXPECT_EQ(evaluation.genuine_pairs, 3U);
  EXPECT_EQ(evaluation.impostor_pairs, 6U);
  EXPECT_EQ(evaluation.failure_to_acquire->value, 1.0 / 7);
  ASSERT_EQ(evaluation.refused_by_reason.size(), 1U);
  EXPECT_EQ(evaluation.refused_by_reason[0].rows, 1U);
  EXPECT_EQ(evaluation.eer->value, 1.0 / 3);
  EXPECT_EQ(evaluation.at_threshold.fmr->value, 2.0 / 6);
  EXPECT_EQ(evaluation.at_threshold.fnmr->value, 1.0 / 3);
  EXPECT_EQ(evaluation.at_threshold.frr->value, 2.0 / 4);
  // b2 ties with another hand, and c2 is behind two.
  EXPECT_EQ(evaluation.rank[0]->value, 1.0 / 3);
  EXPECT_EQ(evaluation.rank[1]->value, 2.0 / 3);
  EXPECT_EQ(evaluation.rank[2]->value, 1);
  EXPECT_FALSE(evaluation.at_nominal_fmr[0].fnmr);
  EXPECT_FALSE(evaluation.at_fpir[0].fnir);
}

TEST_F(AssessmentTest, AGroupHasThePairsOfItsProbes) {
  options.by = "Skin";
  const auto groups = assess_small_case().groups;
  ASSERT_EQ(groups.size(), 2U);
  EXPECT_EQ(groups[0].value, "dark");
  EXPECT_EQ(groups[0].at_threshold.fmr->value, 2.0 / 4);
  EXPECT_EQ(groups[0].at_threshold.frr->value, 0);
  EXPECT_EQ(groups[1].failure_to_acquire->value, 1.0 / 3);
  EXPECT_EQ(groups[1].at_threshold.frr->value, 1);

  // In all pairs both rows are probes: 3 pairs within the session, and 9 across.
  options = {.by = "session"};
  const GroupRates session = assess(many_hands(3), overlapping(1)).groups.at(1);
  EXPECT_EQ(session.genuine_pairs, 3U);
  EXPECT_EQ(session.impostor_pairs, 9U);
  options.by = "age";
  EXPECT_TRUE(
      throws([&] { assess_small_case(); }, ErrorCode::invalid_argument, "no column age, only hand, person"));
}

TEST_F(AssessmentTest, OpenSetSearchesLeaveOutBothHandsOfThePerson) {
  // Probe n scores n with strangers, so a tenth of 40 searches find one above 35. Each probe scores up
  // to 38.4 with its person's other hand; probes under 10 score 30 with their own, and the rest 38.5, which
  // loses for 39.
  options.protocol = Protocol::cross_session;
  std::string text = "hand,person,session,palm\n";
  for (int row = 0; row < 80; ++row) text += fmt::format("{},{},{},{}\n", row / 2, row / 4, row % 2, row);
  const Evaluation evaluation = assess(text, [](const Row& probe, const Row& reference) -> double {
    if (probe.hand == reference.hand) return probe.hand_index < 10 ? 30 : 38.5;
    return probe.person_index == reference.person_index ? (probe.hand_index < 10 ? 0 : 38.4)
                                                        : probe.hand_index;
  });
  EXPECT_EQ(evaluation.rank[0]->value, 39.0 / 40);
  EXPECT_EQ(evaluation.at_fpir[0].fnir->value, 11.0 / 40);
}

TEST_F(AssessmentTest, OnlyCalibratedScoresHaveAMeasuredRate) {
  const Scorer calibrated = [](const Row& probe, const Row& reference) {
    return probe.hand == reference.hand ? 20 : probe.line == 100 && reference.line < 8 ? 3 : 2.999;
  };
  scale = {};
  const Evaluation plain = assess(many_hands(50), calibrated);
  EXPECT_FALSE(plain.at_nominal_fmr[0].measured_fmr);
  EXPECT_FALSE(plain.at_threshold.frr);
  EXPECT_EQ(to_string(*plain.at_nominal_fmr[0].fnmr), "< 5.8%");  // 1 - 0.05^(1/50)
  scale.calibrated = true;
  const Evaluation evaluation = assess(many_hands(50), calibrated);
  EXPECT_EQ(evaluation.at_nominal_fmr[0].measured_fmr->value, 6.0 / 4900);
  EXPECT_FALSE(evaluation.at_nominal_fmr[1].measured_fmr);
}

TEST_F(AssessmentTest, TheScoreFileHasEachPairAndKeepsNamesAsText) {
  options.scores_file = folder / "scores.csv";
  const std::string text = "hand,palm,vein\n=1+1,a,b\n\"x,y\",-c,d\n=1+1,e,f\n";
  const Scorer score = [](const Row& probe, const Row& reference) {
    return probe.line - 2.5 * reference.line;
  };
  assess(text, score);
  EXPECT_EQ(folder.read("scores.csv"),
            "probe_subject_id,bio_ref_subject_id,score,probe_key,bio_ref_key\n"
            "\"x,y\",'=1+1,-2,'-c+d,a+b\n'=1+1,'=1+1,-1,e+f,a+b\n'=1+1,\"x,y\",-3.5,e+f,'-c+d\n");
  options.enroll = 1;
  save_as_other(text, score);
  EXPECT_THAT(folder.read("other.csv"),
              testing::EndsWith("key\n'=1+1,'=1+1,-1,e+f,'=1+1\n'=1+1,\"x,y\",-3.5,e+f,\"x,y\"\n"));
  EXPECT_TRUE(assess(text, score).others.at(0).same_pairs);
}

TEST_F(AssessmentTest, IntervalsHoldTheTrueRateAboutNineteenTimesInTwenty) {
  options.protocol = Protocol::cross_session;
  int held = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const Rate eer = *assess(many_hands(30), overlapping(0.5, seed)).eer;
    held += eer.low <= 0.25 && 0.25 <= eer.high ? 1 : 0;
    EXPECT_LT(eer.high - eer.low, 0.3);
  }
  EXPECT_GE(held, 34);  // Fewer would happen by chance about once in 300 times.
}

TEST_F(AssessmentTest, TheSameOrderOfScoresOnAnotherScaleMakesNoDifference) {
  const Scorer score = overlapping(0.6);
  save_as_other(many_hands(30),
                [&](const Row& probe, const Row& reference) { return 1e9 * score(probe, reference) - 1e12; });
  const Evaluation evaluation = assess(many_hands(30), score);
  const OtherRates& other = evaluation.others.at(0);
  EXPECT_TRUE(other.same_pairs);
  EXPECT_LT(evaluation.eer->low, evaluation.eer->high);
  EXPECT_EQ(other.eer->value, evaluation.eer->value);
  EXPECT_EQ(other.eer_difference->low, 0);
  EXPECT_EQ(other.eer_difference->high, 0);
}

TEST_F(AssessmentTest, AWorseMethodDiffersByMoreThanTheInterval) {
  save_as_other(many_hands(45), overlapping(0.3));
  const Rate difference = *assess(many_hands(45), overlapping(0.7)).others.at(0).eer_difference;
  EXPECT_GT(difference.low, 0);
  EXPECT_LT(difference.low, 0.35 - 0.15);
  EXPECT_GT(difference.high, 0.35 - 0.15);
}

TEST_F(AssessmentTest, ReadsAScoreFileAsUsersSaveItAndTellsWhenPairsDiffer) {
  const auto other_from = [&](const std::string& text) {
    options.against = {folder.write("other.csv", text)};
    return assess("hand,palm\nx,d/a\nx,b\ny,c\ny,bad\n", overlapping(1)).others.at(0);
  };
  const std::string header = "probe_key,bio_ref_key,score\n";
  const std::string once = "b,d/a,1.5\nd/a,c,1.6\nc,b,-2\n";
  for (const std::string& text :
       {header + once, header + once + "d/a,b,1.5\nc,d/a,1.6\nb,c,-2\nb,b,9\nbad,c,nan\n",
        std::string("\xEF\xBB\xBFMy scores\r\n\r\nScore;Probe "
                    "key;BIO_REF_KEY\r\n1,5;b;d\\a\r\n+1,6;d\\a;c\r\n-2e0;c;b")}) {
    const OtherRates other = other_from(text);
    EXPECT_TRUE(other.same_pairs) << text;
    EXPECT_EQ(other.eer->value, 0.25) << text;
  }
  EXPECT_FALSE(other_from(header + "b,d/a,1\nc,b,0\nb,c,0\n").same_pairs);

  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {"a,b,c\n", "other.csv: no header row"},
           {header, "none of the pairs"},
           {header + "b,z,1\n", "line 2: the bio_ref_key \"z\" names no row"},
           {header + "b,c,inf\n", "line 2: the score \"inf\" is not a finite number"},
           {header + "b,c,1,5\n", "line 2: the row has 4 cells"},
           {header + std::string(300'000, '\n') + "b,c\n", "line 300002: the row has 2 cells"},
       }) {
    EXPECT_TRUE(throws([&] { other_from(fault.first); }, ErrorCode::invalid_argument, fault.second));
  }
}

TEST_F(AssessmentTest, NeverOverwritesItsInputNorLeavesHalfAFile) {
  folder.write("0-0", "a picture");
  for (const char* name : {"list.csv", "./0-0"}) {
    options.report_file = folder / name;
    EXPECT_TRUE(
        throws([&] { assess(many_hands(2), overlapping(1)); }, ErrorCode::invalid_argument, "overwrite"));
  }
  options = {.scores_file = folder / "out", .report_file = folder / "./out"};
  EXPECT_TRUE(
      throws([&] { assess(many_hands(2), overlapping(1)); }, ErrorCode::invalid_argument, "overwrite"));
  options = {.scores_file = folder / "scores.csv", .report_file = folder / "report.html"};
  EXPECT_THROW(assess(many_hands(2), overlapping(std::numeric_limits<double>::infinity())), std::logic_error);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST_F(AssessmentTest, FindsAHandWithTwoNamesAndAMisfiledRow) {
  // A file's first letter is the hand that it really shows.
  const Scorer score = [](const Row& probe, const Row& reference) {
    return probe.key()[0] == reference.key()[0] ? 20 : 1;
  };
  const auto suspects_in = [&](const std::string& text) {
    std::vector<std::string> lines;
    for (const auto& suspect : assess(text, score).suspected_labels) lines.push_back(describe(suspect));
    return lines;
  };
  scale.calibrated = true;
  const std::string clean = "hand,session,palm\nA,1,a1\nA,2,a2\nB,1,b1\nB,2,b2\nC,1,c1\nC,2,c2\n";
  for (const Protocol protocol : {Protocol::all_pairs, Protocol::cross_session}) {
    options.protocol = protocol;
    EXPECT_THAT(suspects_in(clean), IsEmpty());
    EXPECT_THAT(suspects_in(clean + "D,1,a3\nD,2,a4\nB,2,c3\n"),
                ElementsAre("A and D may be one hand (score 20)", "c3 may show C, not B (score 20)"));
  }
}

TEST_F(AssessmentTest, TheReportIsOnePageThatKeepsNamesAsText) {
  const std::string text =
      many_hands(5) + "<b id=x>,0,<b id=x>.png\n<b id=x>,<b id=x>,'><b id=x>\n0,1,bad<b id=x>\n";
  save_as_other(text, overlapping(0.2));
  scale.calibrated = true;
  options.by = "session";
  options.report_file = folder / "report.html";
  options.plots_folder = folder / "new/plots";
  assess(text, overlapping(0.5));
  const std::string page = folder.read("report.html");
  for (const char* part :
       {"&#60;b id=x&#62;.png", "By session", "EER higher by", "Show a hand.", "Lowest genuine pairs",
        "Highest impostor pairs", "Suspected label errors", "src='data:image/png;base64,iVBORw0KGgo"})
    EXPECT_THAT(page, HasSubstr(part));
  EXPECT_THAT(page, Not(testing::ContainsRegex("<b id=x>|<script|(src|href)='[^d]")));
  for (const std::string name : {"det", "scores", "calibration", "ranks"}) {
    const std::string svg = folder.read("new/plots/" + name + ".svg");
    EXPECT_THAT(svg, testing::StartsWith("<svg"));
    EXPECT_THAT(page, HasSubstr(svg));
  }
  EXPECT_THAT(folder.read("new/plots/det.svg"), HasSubstr("other.csv"));
}

TEST_F(AssessmentTest, ReportsWhatItCanOfTooFewPairs) {
  options.report_file = folder / "report.html";
  scale.calibrated = true;
  for (const char* rows : {"a,bad\n", "a,1\n", "a,1\na,2\n", "a,1\nb,2\n"}) {
    EXPECT_FALSE(assess(std::string("hand,palm\n") + rows, overlapping(1)).eer);
    EXPECT_THAT(folder.read("report.html"), HasSubstr("too few pairs"));
  }
}

TEST(DataUrl, AgreesWithTheBase64OfRfc4648) {
  EXPECT_EQ(report::data_url("a/b", "foob"), "data:a/b;base64,Zm9vYg==");
  EXPECT_EQ(report::data_url("a/b", "fooba"), "data:a/b;base64,Zm9vYmE=");
  EXPECT_EQ(report::data_url("a/b", "foobar"), "data:a/b;base64,Zm9vYmFy");
}

}  // namespace
}  // namespace thenar
