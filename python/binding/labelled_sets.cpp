#include "arguments.hpp"
#include "results.hpp"
#include "thenar/synth.hpp"
#include "watch.hpp"

namespace thenar::python {
namespace {

using Path = std::filesystem::path;

EvaluationProgress by_stage(const Report& report) {
  return [&report](EvaluationStage stage, std::uint64_t done, std::uint64_t total) {
    constexpr std::array kStages = {"reading", "importing", "comparing"};
    report(kStages.at(static_cast<std::size_t>(stage)), done, total);
  };
}

py::object evaluate_set(const Path& manifest, py::handle method, py::handle protocol, double fmr,
                        std::optional<int> samples, const std::string& by, const std::vector<Path>& against,
                        const std::optional<Path>& scores, const std::optional<Path>& page,
                        const std::optional<Path>& plots, py::handle pictures, py::handle progress) {
  constexpr std::array<std::string_view, 3> kProtocols = {"all-pairs", "cross-session", "paper"};
  EvaluationOptions options{.protocol = named<Protocol>(protocol, kProtocols, "the protocol"),
                            .fmr = fmr,
                            .scores_file = scores.value_or(""),
                            .enroll = samples,
                            .by = by,
                            .against = against,
                            .report_file = page.value_or(""),
                            .plots_folder = plots.value_or(""),
                            .pictures = picture_kind(pictures)};
  const auto run = [&](const auto&... paper) {
    return to_python(watched(progress, [&](const Report& report) {
      options.progress = by_stage(report);
      return evaluate(manifest, paper..., options);
    }));
  };
  return method.is_none() ? run() : run(method_options(method));
}

py::bytes draw_hand(int hand, int capture, py::handle view, std::uint64_t seed, int session,
                    std::optional<double> rotation, py::handle background,
                    std::optional<std::pair<int, int>> size) {
  constexpr std::array<std::string_view, 3> kViews = {"palm", "thermal", "fist"};
  constexpr std::array<std::string_view, 2> kBackgrounds = {"dark", "light"};
  SyntheticShot shot{seed, hand, capture, named<SyntheticView>(view, kViews, "the view"), session, rotation};
  if (!background.is_none())
    shot.background = named<SyntheticBackground>(background, kBackgrounds, "the background");
  if (size) shot.size = SyntheticSize{size->first, size->second};
  return released([&] { return synthesize_png(shot); });
}

// A refusal comes with the trait that it concerns.
py::object verify_with_model(const Model& model, const std::string& id, const py::list& list) {
  const auto captures = released([given = captures_in(list)] { return read_all(given); });
  const auto verdict = released([&] { return model.verify(id, captures); });
  if (verdict) return to_python(*verdict);
  const auto inspections = released([&] { return inspect(captures, model.options()); });
  return to_python(*std::ranges::find(inspections, false, &Inspection::usable));
}

void bind_papers(py::module_& module) {
  using Released = py::call_guard<py::gil_scoped_release>;
  py::class_<Model>(module, "Model")
      .def_static(
          "load", [](const Path& file, const Key& key) { return Model::load(file, key); }, Released())
      .def_static("check_destination", &Model::check_destination, Released())
      .def("save", &Model::save, Released())
      .def("verify", verify_with_model)
      .def("method", [](const Model& model) { return name_of(model.options().method); })
      .def("ids", [](const Model& model) { return list_of(model.ids()); })
      .def("measured", [](const Model& model) { return to_python(model.measured()); });

  module.def("inspect_as_method",
             [](const py::list& list, py::handle method, const std::optional<Path>& folder) {
               return list_of(released([&, given = captures_in(list), options = method_options(method)] {
                 return inspect(read_all(given), options, folder.value_or(""));
               }));
             });
  module.def("train", [](const Path& manifest, py::handle method, py::handle pictures, py::handle progress) {
    return to_python(watched(
        progress, [&, options = method_options(method), kind = picture_kind(pictures)](const Report& report) {
          return train(manifest, options, kind, by_stage(report));
        }));
  });
  module.def("experiments", [](const Path& manifest, const Path& folder, py::handle method,
                               py::handle pictures, py::handle progress) {
    return to_python(watched(
        progress, [&, options = method_options(method), kind = picture_kind(pictures)](const Report& report) {
          return run_experiments(manifest, folder, options, kind, by_stage(report));
        }));
  });
}

}  // namespace

void bind_labelled_sets(py::module_& module) {
  bind_papers(module);
  module.def("evaluate", evaluate_set);
  module.def("regions",
             [](const Path& manifest, const Path& folder, py::handle pictures, py::handle progress) {
               return to_python(watched(progress, [&, kind = picture_kind(pictures)](const Report& report) {
                 return export_regions(manifest, folder, kind, by_stage(report));
               }));
             });
  module.def("synthetic_hand", draw_hand);
  module.def("synth", [](const Path& folder, int hands, int captures, std::uint64_t seed, bool fists,
                         py::handle progress) {
    return watched(progress, [&](const Report& report) {
      return write_synthetic_set(folder, {hands, captures, seed, fists}, as_stage("drawing", report));
    });
  });
}

}  // namespace thenar::python
