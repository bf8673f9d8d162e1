#pragma once

#include "binding.hpp"
#include "thenar/experiments.hpp"
#include "thenar/gallery_upkeep.hpp"

// The library's results as the dataclasses of thenar._results. Each function needs the GIL.
namespace thenar::python {

/// Bytes that are not UTF-8, as a file's name may hold, are escaped as Python escapes them there.
py::object to_python(std::string_view text);
py::object to_python(const Refusal& refusal);
py::object to_python(const Template& made);
py::object to_python(const Comparison& comparison);
py::object to_python(const Inspection& inspection);
py::object to_python(const MethodInspection& inspection);

py::object to_python(const Person& person);
py::object to_python(const Enrollment& enrollment);
py::object to_python(const Identification& identification);
py::object to_python(const BulkEnrollment& loaded);
py::object to_python(const Duplicate& duplicate);
py::object to_python(const GalleryCheck& found);

py::object to_python(const Evaluation& evaluation);
py::object to_python(const MethodEvaluation& evaluation);
py::object to_python(const ExportedRegions& regions);
py::object to_python(const MeasuredRates& rates);
py::object to_python(const ModelVerdict& verdict);
py::object to_python(const Training& training);
py::object to_python(const Experiments& experiments);

/// The value, or a `Refusal`.
template <typename Value>
py::object to_python(const Result<Value>& result) {
  return result ? to_python(*result) : to_python(result.refusal());
}

template <typename Values>
py::list list_of(const Values& values) {
  py::list list;
  for (const auto& value : values) list.append(to_python(value));
  return list;
}

}  // namespace thenar::python
