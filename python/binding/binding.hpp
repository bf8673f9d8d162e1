#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

/// thenar._core, which the package in python/thenar wraps. Arguments are positional, and _core.pyi names
/// them.
namespace thenar::python {

namespace py = pybind11;

void bind_captures(py::module_& module);
void bind_gallery(py::module_& module);
void bind_labelled_sets(py::module_& module);

}  // namespace thenar::python
