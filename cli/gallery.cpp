#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "gallery_arguments.hpp"
#include "progress_bar.hpp"
#include "thenar/gallery_upkeep.hpp"

namespace thenar::cli {
namespace {

struct GalleryRequest {
  GalleryArguments gallery;
  std::string id;
  std::string trait;
  std::string destination;
};

std::string people(std::size_t count) { return counted(count, "person", "people"); }

GalleryProgress with_a_bar(const char* stage) {
  return [stage, bar = std::make_shared<ProgressBar>()](auto done, auto total) {
    bar->show(stage, done, total);
  };
}

Status list_people(Gallery& gallery, const GalleryRequest& /*given*/, const Output& output) {
  Json listed = Json::array();
  std::string text;
  for (const Person& person : gallery.list()) {
    if (output.json) listed.push_back(as_json(person));
    text += fmt::format("{}{}\t{}", text.empty() ? "" : "\n", printable(person.id), as_text(person));
  }
  return output.result(Status::success, {{"people", std::move(listed)}},
                       text.empty() ? "nobody is enrolled" : text);
}

Status remove_person(Gallery& gallery, const GalleryRequest& given, const Output& output) {
  gallery.remove(given.id);
  return output.result(Status::success, {{"removed", given.id}}, "removed " + printable(given.id));
}

Status waive_trait(Gallery& gallery, const GalleryRequest& given, const Output& output) {
  const Trait trait = given.trait == name_of(Trait::palm) ? Trait::palm : Trait::vein;
  const Person person = gallery.waive(given.id, given.trait == "none" ? std::nullopt : std::optional(trait));
  return output.result(Status::success, as_json(person), fmt::format("{}: {}", person.id, as_text(person)));
}

Status list_duplicates(Gallery& gallery, const GalleryRequest& /*given*/, const Output& output) {
  const auto found = find_duplicates(gallery, with_a_bar("searching"));
  Json pairs = Json::array();
  std::string text = counted(found.size(), "pair of ids shares a hand", "pairs of ids share a hand");
  for (const auto& [id, other_id, score] : found) {
    pairs.push_back({{"id", id}, {"other_id", other_id}, {"score", score.value}});
    text += fmt::format("\n{}\t{}\t{:g}", id, other_id, score.value);
  }
  return output.result(Status::success, {{"duplicates", pairs}}, text);
}

Status print_check(const GalleryCheck& found, std::string_view done, const Output& output) {
  Json object = {{"people", found.people},
                 {"damaged", found.damaged},
                 {"faults", found.faults},
                 {"outdated", found.outdated}};
  std::string text =
      fmt::format("{}: {}, {}", done, people(found.people), found.is_sound() ? "no damage" : "with damage");
  for (const std::string& id : found.damaged) text += "\ndamaged: " + printable(id);
  for (const std::string& fault : found.faults) text += "\nfault in the file: " + printable(fault);
  if (found.outdated > 0)
    text += fmt::format("\n{} with codes of another engine: gallery upgrade will speed up loading",
                        people(found.outdated));
  if (found.is_sound()) return output.result(Status::success, object, text);
  object["error"] = {{"code", name_of(ErrorCode::damaged_gallery)}, {"message", text}};
  return output.result(Status::error, object, text);
}

Status check_gallery(Gallery& gallery, const GalleryRequest& /*given*/, const Output& output) {
  const GalleryCheck found = check(gallery, with_a_bar("checking"));
  return print_check(found, "checked", output);
}

Status copy_gallery(Gallery& gallery, const GalleryRequest& given, const Output& output) {
  const GalleryCheck found = copy(gallery, given.destination, with_a_bar("copying"));
  return print_check(found, "wrote and checked " + printable(without_password(given.destination)), output);
}

Status change_key(Gallery& gallery, const GalleryRequest& /*given*/, const Output& output) {
  rekey(gallery, with_a_bar("sealing"));
  const std::string file = gallery.key().file();
  return output.result(
      Status::success, {{"key_file", file}},
      fmt::format("sealed under a new key. Back up {} again: older copies of it cannot open the gallery",
                  printable(file)));
}

Status upgrade_codes(Gallery& gallery, const GalleryRequest& /*given*/, const Output& output) {
  const std::size_t rewritten = upgrade(gallery, with_a_bar("upgrading"));
  return output.result(Status::success, {{"upgraded", rewritten}}, "upgraded " + people(rewritten));
}

}  // namespace

Command gallery_command() {
  const auto given = std::make_shared<GalleryRequest>();
  const auto command = [&](std::string name, std::string help, auto* run, std::vector<Option> options = {}) {
    return Command{std::move(name), std::move(help), given->gallery.options_after(std::move(options)),
                   [given, run](const Output& output) {
                     Gallery gallery = given->gallery.open();
                     return run(gallery, *given, output);
                   }};
  };
  const Option id = {"id", &given->id, "The person", "ID", true};
  const Option trait = {"trait", &given->trait, "What need not be presented",
                        "",      true,          {"palm", "vein", "none"}};
  const Option destination = {"destination", &given->destination,
                              "A new file, or a database without a gallery", "FILE|URL", true};
  return {
      .name = "gallery",
      .help = "List, remove, check and back up the people enrolled",
      .subcommands = {
          command("list", "List everyone", list_people),
          command("remove", "Remove a person and their templates", remove_person, {id}),
          command("waive", "Let someone with both traits pass without one", waive_trait, {id, trait}),
          command("duplicates", "Find hands that are enrolled under two ids", list_duplicates),
          command("check", "Unseal everything, and name what is damaged", check_gallery),
          command("backup", "Save the gallery, still sealed, even while it is in use", copy_gallery,
                  {destination}),
          command("copy", "Make a new gallery with the same people and key", copy_gallery, {destination}),
          command("rekey", "Seal everything again under a new key", change_key),
          command("upgrade", "Store this release's codes for people enrolled by another", upgrade_codes)}};
}

}  // namespace thenar::cli
