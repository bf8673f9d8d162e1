#include <mutex>

#include "arguments.hpp"
#include "results.hpp"
#include "thenar/batch.hpp"
#include "thenar/compare.hpp"
#include "watch.hpp"

namespace thenar::python {
namespace {

// A view of C-contiguous memory, with its element type forgotten.
std::span<std::byte> memory_of(const py::buffer_info& buffer) {
  return {static_cast<std::byte*>(buffer.ptr), static_cast<std::size_t>(buffer.size * buffer.itemsize)};
}

Image image_from_pixels(const py::buffer& pixels, py::handle format, int width, int height) {
  using enum PixelFormat;
  constexpr std::array kFormats = {grey, grey16, grey_float, celsius, rgb, bgr, rgba, rgb16};
  constexpr std::array<std::string_view, kFormats.size()> kNames = {"grey", "grey16", "grey_float", "celsius",
                                                                    "rgb",  "bgr",    "rgba",       "rgb16"};
  const py::buffer_info memory = pixels.request();
  const PixelBuffer buffer{memory_of(memory), kFormats.at(place_of(format, kNames, "the format")), width,
                           height};
  return released([&] { return Image::from_pixels(buffer); });
}

py::list encode_all(const py::list& captures, py::handle progress) {
  const std::vector<GivenCapture> given = captures_in(captures);
  std::mutex counting;
  std::size_t done = 0;
  const auto work = [&](const Report& report) {
    return make_templates(given.size(), [&](std::size_t nth) {
      Result<Template> made = given[nth].encode();
      const std::scoped_lock lock(counting);
      report("reading", ++done, given.size());
      return made;
    });
  };
  // One comparison's captures take too little time to be worth a thread to watch them.
  constexpr std::size_t kFew = 4;
  if (given.size() > kFew || !progress.is_none()) return list_of(watched(progress, work));
  return list_of(released([&] { return work([](auto...) {}); }));
}

void fill_score_matrix(const py::list& references, const py::list& probes, const py::buffer& scores,
                       py::handle progress) {
  const auto rows = templates_in(references);
  const auto columns = templates_in(probes);
  const py::buffer_info memory = scores.request(/*writable=*/true);
  const std::span out(static_cast<double*>(memory.ptr), memory_of(memory).size() / sizeof(double));
  watch(progress,
        [&](const Report& report) { score_matrix(rows, columns, out, as_stage("comparing", report)); });
}

py::dict pictures_of(const Capture& capture) {
  const auto drawn = released([&] { return inspect_with_pictures(capture); });
  py::dict pictures;
  pictures["overview"] = py::bytes(drawn.overview_png);
  for (const auto& [name, png] : drawn.stages) pictures[to_python(name)] = py::bytes(png);
  return pictures;
}

void bind_templates(py::module_& module) {
  using Released = py::call_guard<py::gil_scoped_release>;
  py::class_<Template>(module, "Template")
      .def_static("load", &Template::load, Released())
      .def_static("from_bytes",
                  [](const py::bytes& bytes) {
                    return released([view = view_of(bytes)] { return Template::from_bytes(view); });
                  })
      .def("save", &Template::save, Released())
      .def("to_bytes",
           [](const Template& made) {
             const auto bytes = released([&] { return made.to_bytes(); });
             return py::bytes(reinterpret_cast<const char*>(bytes.data()), bytes.size());
           })
      .def("trait", [](const Template& made) { return name_of(made.trait()); });
  py::class_<Probe>(module, "Probe")
      .def(py::init([](const Template& capture) { return released([&] { return Probe(capture); }); }))
      .def(
          "score", [](const Probe& probe, const Template& reference) { return probe.score(reference).value; },
          Released());
}

}  // namespace

void bind_captures(py::module_& module) {
  py::class_<Image>(module, "Image")
      .def_static("read", &Image::read, py::call_guard<py::gil_scoped_release>())
      .def_static("decode",
                  [](const py::bytes& bytes) {
                    return released([view = view_of(bytes)] { return Image::decode(view); });
                  })
      .def_static("from_pixels", image_from_pixels)
      .def("width", &Image::width)
      .def("height", &Image::height);
  py::class_<Capture>(module, "Capture")
      .def(py::init([](py::handle given) {
        return released([unread = GivenCapture(given)] { return unread.read(); });
      }))
      .def("inspect",
           [](const Capture& capture, const std::optional<std::filesystem::path>& folder) {
             return to_python(released([&] { return inspect(capture, folder.value_or("")); }));
           })
      .def("pictures", pictures_of);
  bind_templates(module);

  module.def("encode", encode_all);
  module.def("threshold_for", [](double fmr) { return threshold_for(fmr).value; });
  module.def("compare", [](const std::vector<Template>& pairs, double fmr) {
    return to_python(released([&] { return compare_pairs(pairs, fmr); }));
  });
  module.def("score_matrix", fill_score_matrix);
}

}  // namespace thenar::python
