#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "gallery_arguments.hpp"
#include "labelled_set.hpp"
#include "method_arguments.hpp"

namespace thenar::cli {
namespace {

struct TrainRequest {
  LabelledSet set;
  MethodArguments method;
  std::string model_file;
  std::string key_file;
};

Status run(const TrainRequest& given, const Output& output) {
  // A bad destination or key is found before the long work, and a training that fails makes no key.
  Model::check_destination(given.model_file);
  const auto key_file = key_file_or_default(given.key_file);
  if (std::error_code absent; exists(key_file, absent)) Key::load(key_file);

  ProgressBar bar;
  const Training training =
      train(given.set.manifest, given.method.options(), given.set.pictures(), shown_on(bar));
  const Key key = Key::load_or_create(key_file);
  if (key.is_new()) {
    fmt::print(stderr, "thenar: made the key {}. Back it up: without it the model cannot be opened.\n",
               printable(key_file.string()));
  }
  const Model& model = training.model;
  model.save(given.model_file, key);

  const std::string_view method = name_of(model.options().method);
  Json object = {{"model", given.model_file},
                 {"method", method},
                 {"key_file", key_file.string()},
                 {"hands", model.ids().size()},
                 {"rows", training.rows},
                 {"refused", training.refused.size()},
                 {"measured", as_json(model.measured())},
                 {"refusals", as_json(training.refused)}};
  object.update(as_json(training));
  return output.result(
      Status::success, object,
      fmt::format("trained {} for {} hands on {} rows, of which {} refused: {}{}{}{}", method,
                  model.ids().size(), training.rows, training.refused.size(), printable(given.model_file),
                  as_text(model.measured()), as_text(training), as_short_list(training.refused)));
}

}  // namespace

Command train_command() {
  const auto given = std::make_shared<TrainRequest>();
  return {"train", "Train a paper's method on labelled captures, and save the model",
          given->method.options_after({given->set.manifest_option(),
                                       given->method.method_option("The paper's method", true),
                                       {"--model", &given->model_file, "The model to write", "FILE", true},
                                       key_file_option(given->key_file),
                                       given->set.pictures_option()}),
          [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
