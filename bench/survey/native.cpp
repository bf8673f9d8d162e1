// What the survey times through the C++ interface, and the floors that need C++.
#include <sodium.h>

#include <array>
#include <cstdio>
#include <fstream>
#include <map>

#include "base/parallel.hpp"
#include "elastic/match.hpp"
#include "gallery/shelf.hpp"
#include "thenar/compare.hpp"
#include "thenar/experiments.hpp"
#include "thenar/gallery_upkeep.hpp"
#include "thenar/inspect.hpp"
#include "thenar/synth.hpp"

namespace {

using namespace thenar;
using Words = const char* const*;

std::optional<Gallery> opened;

std::array<Template, 1> palm_at(const char* file) { return {*Template::from_file(file, Trait::palm)}; }

// So many bytes of a file, in pieces large enough to have no overhead.
void read_and_decrypt(const char* file, std::size_t bytes) {
  constexpr std::size_t kPiece = 1 << 16;
  std::vector<unsigned char> plain(kPiece);
  std::vector<unsigned char> sealed(kPiece + crypto_aead_xchacha20poly1305_ietf_ABYTES);
  const std::array<unsigned char, 32> key{};
  if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
  crypto_aead_xchacha20poly1305_ietf_encrypt(sealed.data(), nullptr, plain.data(), kPiece, nullptr, 0,
                                             nullptr, key.data(), key.data());
  std::ifstream stream(file, std::ios::binary);
  for (std::size_t done = 0; done < bytes; done += kPiece) {
    stream.read(reinterpret_cast<char*>(plain.data()), kPiece);
    if (crypto_aead_xchacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, sealed.data(),
                                                   sealed.size(), nullptr, 0, key.data(), key.data()) != 0)
      throw std::logic_error("cannot decrypt");
  }
}

// Preparing a probe, and the kernels alone on as many sketches and codes as its search among so many people
// takes. They work in the cache, and nothing is ranked, read or unsealed.
void search_barely(const Template& sample, std::size_t people, gallery::Effort effort) {
  constexpr std::size_t kPart = 128;
  static const std::array<elastic::SketchBlock, kPart> blocks;
  static const std::array<elastic::Code, kPart> codes;
  const Probe probe(sample);
  const std::size_t poses = Poses::count(sample.content().framing);
  std::size_t comparisons = people * poses;
  if (comparisons > effort.comparisons) {
    const auto views = elastic::sketch_views(sample.content().region);
    in_parts(people / elastic::SketchBlock::kSize, kPart, [&](std::size_t first, std::size_t end) {
      std::array<std::uint16_t, kPart * elastic::SketchBlock::kSize> distances{};
      least_distances(views, std::span(blocks).first(end - first), distances);
    });
    const auto passed = [&](double share) {
      const auto basis = static_cast<double>(std::max(people, effort.as_if_holding));
      return std::min(people, static_cast<std::size_t>(share * basis));
    };
    comparisons = passed(gallery::kSketchShare) + passed(gallery::kUprightShare) * poses;
  }
  in_parts(comparisons, kPart, [&](std::size_t first, std::size_t end) {
    std::array<std::uint16_t, kPart> costs{};
    lower_costs(probe.poses().upright(), std::span(codes).first(end - first),
                std::span(costs).first(end - first));
  });
}

// Each person is searched for among those after them.
void search_barely_for_each(const Template& sample, std::size_t people) {
  in_parts(people, 1,
           [&](std::size_t nth, std::size_t) { search_barely(sample, nth, gallery::kBriskSearch); });
}

MethodOptions method_named(std::string_view name) {
  return {name == name_of(PaperMethod::wavelet_svm) ? PaperMethod::wavelet_svm : PaperMethod::thermal_stack};
}

const std::map<std::string_view, void (*)(Words)> kCalls = {
    {"inspect-palm", [](Words given) { inspect({Trait::palm, Image::read(given[0])}); }},
    {"inspect-vein", [](Words given) { inspect({Trait::vein, Image::read(given[0])}); }},
    {"compare", [](Words given) { compare(palm_at(given[0]), palm_at(given[1])); }},
    {"open", [](Words given) { opened.emplace(Gallery::open(given[0], given[1])).load(); }},
    {"close", [](Words) { opened.reset(); }},
    {"enroll", [](Words given) { *opened->enroll(given[0], palm_at(given[1])); }},
    {"verify", [](Words given) { opened->verify(given[0], palm_at(given[1])); }},
    {"identify", [](Words given) { opened->identify(palm_at(given[0])); }},
    {"duplicates", [](Words) { find_duplicates(*opened); }},
    {"check", [](Words) { check(*opened); }},
    {"copy", [](Words given) { copy(*opened, given[0]); }},
    {"evaluate", [](Words given) { evaluate(given[0], EvaluationOptions{.report_file = given[1]}); }},
    {"train", [](Words given) { train(given[0], method_named(given[1])); }},
    {"synth", [](Words given) { write_synthetic_set(given[0], {std::stoi(given[1]), std::stoi(given[2])}); }},
    {"search",
     [](Words given) {
       search_barely(Template::load(given[0]), std::stoull(given[1]), gallery::kThoroughSearch);
     }},
    {"search_each",
     [](Words given) { search_barely_for_each(Template::load(given[0]), std::stoull(given[1])); }},
    {"decrypt", [](Words given) { read_and_decrypt(given[0], std::stoull(given[1])); }}};

}  // namespace

extern "C" THENAR_API bool survey_call(Words words) try {
  kCalls.at(words[0])(words + 1);
  return true;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", words[0], error.what());
  return false;
}
