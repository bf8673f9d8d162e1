#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "papers/model_content.hpp"
#include "support/errors.hpp"
#include "support/program.hpp"
#include "thenar/experiments.hpp"
#include "thenar/runtime.hpp"
#include "thenar/synth.hpp"

namespace thenar {
namespace {

namespace fs = std::filesystem;
using test::run_program;
using test::throws;
using testing::HasSubstr;

fs::path fixture(std::string_view name) { return fs::path(THENAR_TEST_FOLDER) / "papers/fixtures" / name; }

// A capture that no training set here has.
std::vector<Capture> fresh_captures(int hand) {
  return {{Trait::palm, synthesize({.hand = hand, .capture = 50})},
          {Trait::vein, synthesize({.hand = hand, .capture = 50, .view = SyntheticView::thermal})}};
}

void expect_tells_hands_apart(const Model& model) {
  for (int hand = 0; hand < 2; ++hand) {
    const auto captures = fresh_captures(hand);
    for (int claimed = 0; claimed < 3; ++claimed)
      EXPECT_EQ(model.verify(model.ids()[claimed], captures)->match, claimed == hand)
          << hand << " as " << claimed;
  }
}

// Every later release must open these. docs/models.md says how they were made.
TEST(Model, OfTheFirstFormatStillOpensAndVerifies) {
  for (const PaperMethod method : {PaperMethod::wavelet_svm, PaperMethod::thermal_stack}) {
    const Model model =
        Model::load(fixture(fmt::format("{}.model", name_of(method))), Key::load(fixture("key")), method);
    EXPECT_EQ(model.ids().size(), 4);
    EXPECT_EQ(model.measured().genuine_trials, method == PaperMethod::wavelet_svm ? 24 : 4);
    expect_tells_hands_apart(model);
  }
}

TEST(Model, SaysWhatAVerificationLacks) {
  const Model model = Model::load(fixture("wavelet-svm.model"), Key::load(fixture("key")));
  auto captures = fresh_captures(0);
  const auto verify = [&] { return model.verify(model.ids()[0], captures); };
  EXPECT_TRUE(throws([&] { return model.verify("nobody", captures); }, ErrorCode::unknown_id, "nobody"));
  captures[1].framing = Framing::crop;
  EXPECT_TRUE(throws(verify, ErrorCode::trait_mismatch, "a crop is given"));
  captures.pop_back();
  EXPECT_TRUE(throws(verify, ErrorCode::trait_mismatch, "vein"));
}

TEST(Model, WhoseContentContradictsItselfIsRefused) {
  const Model model = Model::load(fixture("wavelet-svm.model"), Key::load(fixture("key")));
  const auto opens_after = [&](const auto& change) {
    Model::Content content = model.content();
    change(content, std::get<0>(content.verifier));
    return papers::deserialise(papers::serialise(content)).has_value();
  };
  EXPECT_TRUE(opens_after([](auto&, auto&) {}));
  EXPECT_FALSE(opens_after([](auto& content, auto&) { content.ids.emplace_back("one more"); }));
  EXPECT_FALSE(opens_after([](auto& content, auto&) { content.options.wavelet_svm.block /= 2; }));
  EXPECT_FALSE(opens_after([](auto&, auto& svm) { svm.hands[0].samples[0] = svm.samples.rows; }));

  Model::Content named = model.content();
  named.ids.front() = "marked";
  std::string bytes = papers::serialise(named);
  bytes[bytes.find("marked") - 2] = '\x7F';  // In the length of that id.
  EXPECT_FALSE(papers::deserialise(bytes));
}

TEST(Model, OpensOnlyWholeAndWithItsOwnKey) {
  const test::ScratchFolder folder;
  const Key key = Key::load_or_create(folder / "key");
  const Model model = Model::load(fixture("thermal-stack.model"), Key::load(fixture("key")));
  model.save(folder / "model", key);
  const std::string good = folder.read("model");
  EXPECT_THAT(good, testing::Not(HasSubstr(model.ids()[0])));
  EXPECT_EQ(status(folder / "model").permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(Model::load(folder / "model", key).ids(), model.ids());

  const auto load = [&](const std::string& bytes) {
    return [&, bytes] { return Model::load(folder.write("bad", bytes), key); };
  };
  const auto changed_at = [&](std::size_t at) {
    return std::string(good).replace(at, 1, 1, static_cast<char>(good[at] ^ 2));
  };
  EXPECT_TRUE(throws(load(changed_at(0)), ErrorCode::invalid_model, "not a Thenar model"));
  EXPECT_TRUE(throws(load(changed_at(8)), ErrorCode::invalid_model, "newer"));
  for (std::size_t at = 26; at < good.size(); at += 61) {
    EXPECT_TRUE(throws(load(changed_at(at)), ErrorCode::invalid_model, "damaged"));
    EXPECT_TRUE(throws(load(good.substr(0, at)), ErrorCode::invalid_model, "damaged"));
  }
  EXPECT_TRUE(throws([&] { return Model::load(fixture("thermal-stack.model"), key); }, ErrorCode::invalid_key,
                     "another key"));
  EXPECT_TRUE(throws([&] { return Model::load(folder / "model", key, PaperMethod::wavelet_svm); },
                     ErrorCode::invalid_model, "this is a thermal-stack model"));
  EXPECT_TRUE(throws([&] { model.save(folder / "key", key); }, ErrorCode::unwritable_file, "not a model"));
}

class PaperCommands : public testing::Test {
 protected:
  void draw(int hands, int captures) { manifest_ = write_synthetic_set(folder_ / "set", {hands, captures}); }

  std::string picture(std::string_view hand, std::string_view ending) const {
    return folder_ / fmt::format("set/synthetic-{}-00-{}", hand, ending);
  }

  std::string blank_picture() const {
    return folder_.write("blank.pgm", "P5 200 200 255\n" + std::string(40'000, 'x'));
  }

  test::ProgramRun run_train(const std::string& method) const {
    return run_program({"train", manifest_, "--method", method, "--model", folder_ / "model", "--key-file",
                        folder_ / "key", "--json"});
  }

  test::ScratchFolder folder_;
  std::string manifest_;
};

TEST_F(PaperCommands, TrainThenVerify) {
  draw(4, 6);
  for (const std::string method : {"thermal-stack", "wavelet-svm"}) {
    const auto trained = run_train(method);
    ASSERT_EQ(trained.status, 0) << trained.errors;
    EXPECT_EQ(trained.errors.find("Back it up") != std::string::npos, method == "thermal-stack");
    const Model model = Model::load(folder_ / "model", Key::load(folder_ / "key"));
    expect_tells_hands_apart(model);

    const auto verify = [&](const std::string& id, const std::string& vein) {
      return run_program({"verify", id, "--palm", picture("00000L", "palm.jpg"), "--vein", vein, "--model",
                          folder_ / "model", "--key-file", folder_ / "key", "--json"});
    };
    const auto own = verify(model.ids()[0], picture("00000L", "vein.png"));
    EXPECT_EQ(own.status, 0);
    EXPECT_TRUE(own.json().at("score").is_null());
    EXPECT_EQ(own.json().at("measured"), trained.json().at("measured"));
    EXPECT_EQ(verify(model.ids()[2], picture("00000L", "vein.png")).status, 1);
    EXPECT_EQ(verify("nobody", picture("00000L", "vein.png")).json()["error"]["code"], "unknown_id");
    const auto refused = verify(model.ids()[0], blank_picture());
    EXPECT_EQ(refused.status, 3);
    EXPECT_EQ(refused.json()["refusal"]["file"], blank_picture());
  }
}

TEST_F(PaperCommands, TrainingThatCannotBeDoneSaysWhatItNeedsAndLeavesNothing) {
  draw(2, 3);
  EXPECT_THAT(run_train("wavelet-svm").errors, HasSubstr("needs 3 hands or more"));
  EXPECT_THAT(run_train("thermal-stack").errors, HasSubstr("needs at least 4 usable captures of every hand"));
  manifest_ = folder_.write("set/palms.csv", "hand,palm\na,a.jpg\nb,b.jpg\n");
  EXPECT_EQ(run_train("thermal-stack").json()["error"]["code"], "trait_mismatch");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 1);
}

TEST_F(PaperCommands, EvaluationCountsARefusedRowAsRejectedAndIgnoresTheNumberOfThreads) {
  draw(4, 6);
  fs::copy_file(blank_picture(), picture("00000L", "vein.png"), fs::copy_options::overwrite_existing);
  const auto result = run_program({"evaluate", manifest_, "--method", "wavelet-svm", "--scores",
                                   folder_ / "many.csv", "--report", folder_ / "report.html", "--json"})
                          .json();
  EXPECT_EQ(result.at("refused"), 1);
  EXPECT_EQ(result.at("folds"), 6);
  EXPECT_EQ(result.at("genuine_pairs"), 23);
  EXPECT_TRUE(result.at("measured_fmr").at("1e-3").is_null());
  EXPECT_NEAR(result["at_threshold"]["frr"], (23 * result["at_threshold"]["fnmr"].get<double>() + 1) / 24,
              1e-9);
  EXPECT_EQ(std::ranges::count(folder_.read("many.csv"), '\n'),
            1 + 23 + result.at("impostor_pairs").get<int>());

  const ThreadLimit one(1);
  evaluate(manifest_, MethodOptions(), {.protocol = Protocol::paper, .scores_file = folder_ / "one.csv"});
  EXPECT_EQ(folder_.read("one.csv"), folder_.read("many.csv"));

  // The first hand has two usable captures in the first session, and needs three.
  const MethodEvaluation across =
      evaluate(manifest_, {PaperMethod::thermal_stack}, {.protocol = Protocol::cross_session});
  EXPECT_EQ(across.hands_left_out.size(), 1);
  EXPECT_EQ(across.genuine_pairs, 9);
  EXPECT_EQ(across.impostor_pairs, 27);
  EXPECT_NEAR(across.at_threshold.frr->value, (9 * across.at_threshold.fnmr->value + 3) / 12, 1e-9);
}

TEST_F(PaperCommands, OptionsThatCannotApplyAreErrors) {
  draw(3, 2);
  const auto message = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"evaluate", manifest_});
    return run_program(options).errors;
  };
  EXPECT_THAT(message({"--protocol", "paper"}), HasSubstr("needs a paper's method"));
  EXPECT_THAT(message({"--block", "8"}), HasSubstr("need --method"));
  EXPECT_THAT(message({"--method", "wavelet-svm", "--protocol", "all-pairs"}), HasSubstr("must be trained"));
  EXPECT_THAT(message({"--method", "wavelet-svm", "--block", "24"}), HasSubstr("8, 16, 32 or 64"));
  EXPECT_THAT(message({"--method", "wavelet-svm", "--folds", "3"}), HasSubstr("3 folds need 3"));
}

TEST_F(PaperCommands, InspectDrawsEveryStage) {
  draw(1, 1);
  const auto stages = [&](const std::string& method) {
    const auto run =
        run_program({"inspect", "--method", method, "--palm", picture("00000L", "palm.jpg"), "--vein",
                     picture("00000L", "vein.png"), "--out", folder_ / "out", "--json"});
    EXPECT_EQ(run.json().at("webs").size(), 4);
    std::vector<std::string> names;
    for (const fs::path& file : fs::directory_iterator(folder_ / "out"))
      names.push_back(file.stem().string().erase(0, 9));
    return names;
  };
  EXPECT_THAT(stages("wavelet-svm"), testing::IsSupersetOf({"palm-distance-profile", "vein-square", "fused",
                                                            "sobel", "lines", "block-counts"}));
  EXPECT_THAT(stages("thermal-stack"),
              testing::IsSupersetOf({"vein-histogram", "feature-points", "dominant-points"}));
}

TEST_F(PaperCommands, ExperimentsWriteEveryFigureAndAgreeWithEvaluate) {
  draw(4, 4);
  const auto run = run_program({"experiments", manifest_, "--out", folder_ / "out", "--json"});
  ASSERT_EQ(run.status, 0) << run.errors;
  const auto results = run.json().at("results");
  ASSERT_EQ(results.size(), 5);
  EXPECT_EQ(results[2].at("variant"), "fused");
  EXPECT_EQ(results[2].at("default_engine").at("eer"), 0);
  const MethodEvaluation fused = evaluate(manifest_, MethodOptions());
  EXPECT_EQ(results[2].at("far"), fused.at_threshold.fmr->value);
  EXPECT_EQ(results[2].at("frr"), fused.at_threshold.fnmr->value);
  // Three traits at four blocks and fourteen rules, each at 2, 3 and 4 folds.
  EXPECT_EQ(std::ranges::count(folder_.read("out/wavelet-svm.csv"), '\n'), 1 + (12 + 14) * 3);
  EXPECT_EQ(std::ranges::count(folder_.read("out/splits-thermal-stack.csv"), '\n'), 1 + 16);
  for (const char* figure : {"11a", "11b", "15-palm-frr", "16-vein-far", "17-fused-frr", "18-as-printed-far"})
    EXPECT_THAT(folder_.read(fmt::format("out/figure-{}.svg", figure)), HasSubstr("<svg")) << figure;

  EXPECT_EQ(run_experiments(manifest_, folder_ / "out", {.only = Trait::palm}).skipped.size(), 2);
  EXPECT_FALSE(exists(folder_ / "out/figure-11a.svg"));
  EXPECT_TRUE(throws([&] { return run_experiments(manifest_, folder_ / "set"); }, ErrorCode::unwritable_file,
                     "new or empty"));
  const fs::path own = folder_.write("out/figure-15-palm-frr edited.svg", "<svg/>");
  EXPECT_TRUE(throws([&] { return run_experiments(manifest_, folder_ / "out"); }, ErrorCode::unwritable_file,
                     "edited.svg"));
  EXPECT_TRUE(exists(own));
}

TEST_F(PaperCommands, ExperimentsNameTheHandsThatOnlyOnePaperLeavesOut) {
  draw(3, 4);
  fs::copy_file(blank_picture(), picture("00000R", "vein.png"), fs::copy_options::overwrite_existing);
  const Experiments run = run_experiments(manifest_, folder_ / "out", {.only = Trait::vein});
  EXPECT_THAT(run.hands_left_out, testing::IsEmpty());
  EXPECT_THAT(run.skipped, testing::Contains(HasSubstr("leaves out 00000R")));
}

TEST_F(PaperCommands, AHandWithTooManyRowsForAMachineIsRefusedBeforeAnyIsRead) {
  std::string rows = "hand,palm\n";
  for (std::size_t i = 0; i <= kMaxSvmCaptures; ++i) rows += fmt::format("a,{}.jpg\n", i);
  EXPECT_TRUE(throws([&] { return train(folder_.write("many.csv", rows), {}); }, ErrorCode::too_large,
                     "of one hand"));
}

}  // namespace
}  // namespace thenar
