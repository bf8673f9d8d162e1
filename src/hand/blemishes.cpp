#include "hand/blemishes.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "hand/texture.hpp"

namespace thenar {
namespace {

using Plane = cv::Mat_<float>;

// Blurs, in region pixels, at which specks from one to five pixels wide stand out.
constexpr double kFineSigma = 0.9;
constexpr double kCoarseSigma = 1.7;

// Depths are in the skin's median curvature. Clean skin has shallow specks of its own, where lines cross, and
// hiding those costs true matches. So the more of the core that plain specks take, the more are held for
// dirt.
struct Suspicion {
  float least_depth(float plain_share) const {
    return plain_share < few ? deep : plain_share < many ? plain : faint;
  }

  float deep;
  float plain;
  float faint;
  float few;
  float many;
};
constexpr Suspicion kOnPalms = {.deep = 3, .plain = 2, .faint = 1.6F, .few = 0.035F, .many = 0.07F};
constexpr Suspicion kOnVeins = {.deep = 1.7F, .plain = 1.7F, .faint = 1.2F, .few = 0, .many = 0.04F};

struct Speck {
  cv::Point centre;
  int radius;
  float depth;
};

// A speck curves both ways, as a line does not. Adds those that are deeper than `least_depth`.
void find_specks(const Plane& soft, const cv::Mat& known, int radius, float least_depth,
                 std::vector<Speck>& specks) {
  Plane lesser(soft.size(), 0);
  Plane greater(soft.size(), 0);
  for (int y = 1; y < Region::kSide - 1; ++y) {
    const float* above = soft[y - 1];
    const float* row = soft[y];
    const float* below = soft[y + 1];
    float* __restrict low = lesser[y];
    float* __restrict high = greater[y];
    for (int x = 1; x < Region::kSide - 1; ++x) {
      const float xx = row[x - 1] + row[x + 1] - 2 * row[x];
      const float yy = above[x] + below[x] - 2 * row[x];
      const float xy = (above[x - 1] + below[x + 1] - above[x + 1] - below[x - 1]) / 4;
      const float mean = std::abs(xx + yy) / 2;
      const float spread = std::sqrt(squared((xx - yy) / 2) + xy * xy);
      low[x] = mean - spread;
      high[x] = mean + spread;
    }
  }
  constexpr float kLeastRoundness = 0.45F;
  const float usual = std::max(median_in_core(greater, known), 1e-3F);
  for (int y = 0; y < Region::kSide; ++y) {
    const float* low = lesser[y];
    for (int x = 0; x < Region::kSide; ++x) {
      if (low[x] <= least_depth * usual || low[x] < kLeastRoundness * greater(y, x) ||
          known.at<uchar>(y, x) == 0)
        continue;
      specks.push_back({{x, y}, radius, low[x] / usual});
    }
  }
}

float slope_at(const Plane& soft, cv::Point at) {
  const cv::Point right(1, 0);
  const cv::Point down(0, 1);
  return std::sqrt(squared(soft(at + right) - soft(at - right)) +
                   squared(soft(at + down) - soft(at - down))) /
         2;
}

// Blurring halves the slope of a step. That of a line falls by more, and that of shading by less.
void hide_steps(const Plane& fine, const Plane& coarse, const cv::Mat& known, cv::Mat& hidden) {
  // In the skin's median detail, per pixel. The flanks of the deepest creases reach about half of it.
  constexpr float kLeastSlope = 8;
  const float least = kLeastSlope * median_in_core(cv::abs(fine - coarse), known);
  for (int y = 1; y < Region::kSide - 1; ++y) {
    for (int x = 1; x < Region::kSide - 1; ++x) {
      const float broad = slope_at(coarse, {x, y});
      if (broad <= least || known.at<uchar>(y, x) == 0) continue;
      const float sharpness = slope_at(fine, {x, y}) / broad;
      if (sharpness > 1.35F && sharpness < 2.2F) cv::circle(hidden, {x, y}, 2, 255, cv::FILLED);
    }
  }
}

}  // namespace

float hide_blemishes(Cutout& cutout, Trait trait) {
  const Suspicion suspicion = trait == Trait::palm ? kOnPalms : kOnVeins;
  const Plane fine = smoothed(cutout.levels, kFineSigma);
  const Plane coarse = smoothed(cutout.levels, kCoarseSigma);
  std::vector<Speck> specks;
  find_specks(fine, cutout.known, 2, suspicion.faint, specks);
  find_specks(coarse, cutout.known, 3, suspicion.faint, specks);

  cv::Mat steps = cv::Mat::zeros(cutout.known.size(), CV_8U);
  hide_steps(fine, coarse, cutout.known, steps);
  const auto with_specks = [&](float least_depth) {
    cv::Mat hidden = steps.clone();
    for (const Speck& speck : specks) {
      if (speck.depth > least_depth) cv::circle(hidden, speck.centre, speck.radius, 255, cv::FILLED);
    }
    return hidden;
  };
  const cv::Mat plain = with_specks(suspicion.plain);
  const float share = cutout.share_of_skin(plain);
  const float least_depth = suspicion.least_depth(share);
  cutout.known.setTo(0, least_depth == suspicion.plain ? plain : with_specks(least_depth));
  return share;
}

}  // namespace thenar
