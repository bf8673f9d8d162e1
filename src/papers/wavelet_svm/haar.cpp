#include "papers/wavelet_svm/haar.hpp"

namespace thenar::papers::wavelet_svm {
namespace {

// From a 2×2 block to its four coefficients. It is its own inverse.
std::array<float, 4> butterfly(float a, float b, float c, float d) {
  return {(a + b + c + d) / 2, (a + b - c - d) / 2, (a - b + c - d) / 2, (a - b - c + d) / 2};
}

}  // namespace

Subbands haar(const cv::Mat1f& picture) {
  const cv::Size size = picture.size() / 2;
  Subbands bands{cv::Mat1f(size), {cv::Mat1f(size), cv::Mat1f(size), cv::Mat1f(size)}};
  for (int y = 0; y < size.height; ++y) {
    const float* upper = picture[2 * y];
    const float* lower = picture[2 * y + 1];
    const std::array rows = {bands.approximation[y], bands.details[0][y], bands.details[1][y],
                             bands.details[2][y]};
    for (int x = 0; x < size.width; ++x) {
      const auto coefficients = butterfly(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]);
      for (int band = 0; band < 4; ++band) rows[band][x] = coefficients[band];
    }
  }
  return bands;
}

cv::Mat1f inverse_haar(const Subbands& bands) {
  const auto& [approximation, details] = bands;
  cv::Mat1f picture(approximation.size() * 2);
  for (int y = 0; y < approximation.rows; ++y) {
    const std::array rows = {approximation[y], details[0][y], details[1][y], details[2][y]};
    const std::array pair = {picture[2 * y], picture[2 * y + 1]};
    for (int x = 0; x < approximation.cols; ++x) {
      const auto block = butterfly(rows[0][x], rows[1][x], rows[2][x], rows[3][x]);
      for (int corner = 0; corner < 4; ++corner) pair[corner / 2][2 * x + corner % 2] = block[corner];
    }
  }
  return picture;
}

}  // namespace thenar::papers::wavelet_svm
