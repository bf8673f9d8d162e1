#pragma once

#include <cstdint>
#include <opencv2/core.hpp>

namespace thenar::synth {

/// What a stream of draws decides. Each has its own, so that a change to one leaves the others as they were.
enum class Topic { person, hand, capture, build, complexion, backdrop, print, veins, pose, conditions };

/// Seeded draws that do not depend on the standard library. C++ leaves the order of operands and arguments
/// open, so two draws may share an expression only between braces.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(scrambled(seed)), generator_(seed_) {}

  /// An independent stream, the same however many draws this one has made.
  Dice about(Topic topic, std::uint64_t index = 0) const {
    return Dice(scrambled(seed_ + static_cast<std::uint64_t>(topic)) + index);
  }

  float between(float low, float high) { return generator_.uniform(low, high); }
  float within(float reach) { return between(-reach, reach); }
  cv::Point2f offset(float reach) { return {within(reach), within(reach)}; }
  float normal(float deviation) { return static_cast<float>(generator_.gaussian(deviation)); }
  int below(int limit) { return generator_.uniform(0, limit); }
  bool chance(float probability) { return between(0, 1) < probability; }

 private:
  // SplitMix64. Unscrambled, neighbouring seeds would start cv::RNG on related sequences.
  static std::uint64_t scrambled(std::uint64_t bits) {
    bits += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t seed_;
  cv::RNG generator_;
};

}  // namespace thenar::synth
