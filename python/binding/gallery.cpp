#include "arguments.hpp"
#include "results.hpp"
#include "watch.hpp"

namespace thenar::python {
namespace {

using Templates = std::vector<Template>;

Gallery open_gallery(const std::optional<std::string>& location,
                     const std::optional<std::filesystem::path>& key_file, bool create) {
  const py::gil_scoped_release others_may_run;
  return (create ? Gallery::open_or_create : Gallery::open)(
      location ? *location : Gallery::default_location(), key_file ? *key_file : Key::default_file());
}

py::object enroll(Gallery& gallery, const std::string& id, const Templates& samples, bool other_hand,
                  bool replace, bool allow_duplicate) {
  const EnrollAs as = enroll_as(other_hand, replace);
  return to_python(released([&] { return gallery.enroll(id, samples, {as, allow_duplicate}); }));
}

py::object enroll_manifest(Gallery& gallery, const std::filesystem::path& manifest, py::handle pictures,
                           bool allow_duplicate, py::handle progress) {
  return to_python(watched(progress, [&, kind = picture_kind(pictures)](const Report& report) {
    return Roster(manifest, kind).enroll_in(gallery, allow_duplicate, as_stage("enrolling", report));
  }));
}

}  // namespace

void bind_gallery(py::module_& module) {
  using Released = py::call_guard<py::gil_scoped_release>;
  py::class_<Key>(module, "Key")
      .def(py::init([](const std::optional<std::filesystem::path>& given, bool create) {
        const std::filesystem::path file = given ? *given : Key::default_file();
        return released([&] { return create ? Key::load_or_create(file) : Key::load(file); });
      }))
      .def("file", &Key::file)
      .def("is_new", &Key::is_new);

  py::class_<Gallery>(module, "Gallery")
      .def(py::init(&open_gallery))
      .def("key", &Gallery::key, Released())
      .def("enroll", enroll)
      .def("enroll_manifest", enroll_manifest)
      .def("verify",
           [](const Gallery& gallery, const std::string& id, const Templates& probe, double fmr) {
             return to_python(released([&] { return gallery.verify(id, probe, fmr); }));
           })
      .def("identify",
           [](const Gallery& gallery, const Templates& probe, std::int64_t top, double fmr) {
             const IdentifyOptions options{static_cast<std::size_t>(std::max<std::int64_t>(top, 0)), fmr};
             return to_python(released([&] { return gallery.identify(probe, options); }));
           })
      .def("people", [](const Gallery& gallery) { return list_of(released([&] { return gallery.list(); })); })
      .def("waive",
           [](Gallery& gallery, const std::string& id, py::handle name) {
             return to_python(
                 released([&, trait = optional_trait(name)] { return gallery.waive(id, trait); }));
           })
      .def("remove", &Gallery::remove, Released())
      .def("duplicates",
           [](const Gallery& gallery, py::handle progress) {
             return list_of(watched(progress, [&](const Report& report) {
               return find_duplicates(gallery, as_stage("searching", report));
             }));
           })
      .def("check",
           [](const Gallery& gallery, py::handle progress) {
             return to_python(watched(progress, [&](const Report& report) {
               return check(gallery, as_stage("checking", report));
             }));
           })
      .def("copy",
           [](const Gallery& gallery, const std::string& destination, py::handle progress) {
             return to_python(watched(progress, [&](const Report& report) {
               return copy(gallery, destination, as_stage("copying", report));
             }));
           })
      .def("rekey",
           [](Gallery& gallery, py::handle progress) {
             watch(progress, [&](const Report& report) { rekey(gallery, as_stage("sealing", report)); });
           })
      .def("upgrade", [](Gallery& gallery, py::handle progress) {
        return watched(progress,
                       [&](const Report& report) { return upgrade(gallery, as_stage("upgrading", report)); });
      });
}

}  // namespace thenar::python
