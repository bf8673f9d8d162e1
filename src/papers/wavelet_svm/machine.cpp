#include "papers/wavelet_svm/machine.hpp"

#include <libsvm/svm.h>

#include <cmath>
#include <memory>
#include <mutex>

namespace thenar::papers::wavelet_svm {
namespace {

float radial_basis(float distance, double gamma) { return std::exp(-static_cast<float>(gamma) * distance); }

}  // namespace

Machine Machine::train(const cv::Mat1f& distances, int positives, Kernel kernel) {
  // LIBSVM reports its progress on standard output unless told otherwise. That setting is the only state
  // that threads share: rand() is for probabilities and its own cross validation, which are not used.
  static std::once_flag silenced;
  std::call_once(silenced, svm_set_print_string_function, [](const char*) {});

  // A row of a precomputed kernel is the sample's number from 1, its kernel values, and an end mark.
  const int count = distances.rows;
  std::vector<svm_node> nodes(static_cast<std::size_t>(count) * (count + 2), {-1, 0});
  std::vector<svm_node*> samples(count);
  std::vector<double> labels(count);
  for (int i = 0; i < count; ++i) {
    samples[i] = &nodes[i * (count + 2)];
    labels[i] = i < positives ? 1 : -1;
    samples[i][0] = {0, i + 1.0};
    for (int j = 0; j <= i; ++j) {
      const double value = radial_basis(distances(i, j), kernel.gamma);
      samples[i][j + 1] = {j + 1, value};
      samples[j][i + 1] = {i + 1, value};
    }
  }
  const svm_problem problem{count, labels.data(), samples.data()};
  const svm_parameter parameter{
      .svm_type = C_SVC, .kernel_type = PRECOMPUTED, .cache_size = 100, .eps = 1e-3, .C = kernel.cost};
  const auto destroy = [](svm_model* model) { svm_free_and_destroy_model(&model); };
  const std::unique_ptr<svm_model, decltype(destroy)> model(svm_train(&problem, &parameter));

  // Decisions are positive for the label that comes first, which is the hand's own.
  Machine machine{std::vector<double>(count), -model->rho[0], kernel.gamma};
  for (int i = 0; i < model->l; ++i) machine.coefficients[model->sv_indices[i] - 1] = model->sv_coef[0][i];
  return machine;
}

float Machine::decide(std::span<const float> distances) const {
  double decision = bias;
  for (std::size_t i = 0; i < coefficients.size(); ++i) {
    if (coefficients[i] != 0) decision += coefficients[i] * radial_basis(distances[i], gamma);
  }
  return static_cast<float>(decision);
}

}  // namespace thenar::papers::wavelet_svm
