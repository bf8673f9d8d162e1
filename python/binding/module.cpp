#include "binding.hpp"
#include "results.hpp"
#include "thenar/runtime.hpp"

namespace thenar::python {
namespace {

void raise_in_python(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's.
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const py::object raised = py::module_::import("thenar._errors")
                                  .attr("error_for")(name_of(error.code()), to_python(error.what()));
    py::set_error(py::type::of(raised), raised);
  }
}

void bind_runtime(py::module_& module) {
  module.attr("DEFAULT_FMR") = kDefaultFmr;
  module.def("version", version);
  module.def("simd_target", simd_target);
  module.def("rate_text",
             [](double value, double low, double high) { return to_string(Rate{value, low, high}); });
  py::class_<ThreadLimit>(module, "ThreadLimit").def(py::init<int>());
}

}  // namespace
}  // namespace thenar::python

PYBIND11_MODULE(_core, module) {
  using namespace thenar::python;
  py::register_local_exception_translator(raise_in_python);
  bind_runtime(module);
  bind_captures(module);
  bind_gallery(module);
  bind_labelled_sets(module);
}
