#include "thenar/gallery.hpp"

#include <fmt/core.h>

#include "base/xdg.hpp"
#include "gallery/application.hpp"

namespace thenar {

using gallery::Application;

namespace {

// False if there was nothing under the id.
bool erase(store::Transaction& rows, const gallery::View& view, std::string_view id) {
  if (view.look_up(id).record) return rows.remove(id);
  // Damage may have parted a record from its listing, and then only a scan finds it.
  bool found = rows.remove(id);
  gallery::for_each_record(rows, [&](const store::Record& record) {
    if (record.id != id) return;
    rows.retire(record.version);
    found = true;
  });
  return found;
}

}  // namespace

std::string Gallery::default_location() {
  if (const auto folder = xdg_folder("XDG_DATA_HOME", ".local/share")) return *folder / "gallery.db";
  throw Error(ErrorCode::no_gallery, "name a gallery: neither XDG_DATA_HOME nor HOME is set");
}

Gallery Gallery::open(const std::string& location, const std::filesystem::path& key_file) {
  auto store = store::open(location);
  return Gallery(std::make_shared<Content>(std::move(store), Key::load(key_file)));
}

Gallery Gallery::open_or_create(const std::string& location, const std::filesystem::path& key_file) {
  if (store::exists(location)) return open(location, key_file);
  std::optional<Key> key;
  // The key is made only once the gallery has shown that it can be, and is on the disk before it.
  const bool made = store::create(location, [&](store::Transaction& rows) {
    key = Key::load_or_create(key_file);
    const Secret::Fingerprint identity = Secret::random().fingerprint();
    rows.set_keys(gallery::Sealer::new_header({identity.begin(), identity.end()}, *key));
  });
  if (!made && !(key && key->is_new())) return open(location, key_file);
  return Gallery(std::make_shared<Content>(store::open(location), *key));
}

Key Gallery::key() const { return content_->vault.key(); }

Result<Enrollment> Gallery::enroll(std::string_view id, std::span<const Template> samples,
                                   const EnrollOptions& options) {
  Application application(id, samples, options.allow_duplicate);
  if (auto outcome = application.screen(*content_, options.as, gallery::kThoroughSearch)) return *outcome;
  Enrollment enrollment;
  bool replaced = false;
  {
    const auto [rows, view] = content_->vault.write();
    gallery::Index recent(application.screened());
    recent.catch_up(view);
    const auto change = application.decide(view, recent, options.as);
    if (!change) return change.refusal();
    replaced = options.as == EnrollAs::replacement && rows->record(id) && erase(*rows, view, id);
    rows->put(view.sealer().seal(change->record));
    rows->commit();
    enrollment = {change->record.summary(), change->added};
  }
  if (replaced) content_->vault.store().purge();
  return enrollment;
}

std::size_t Gallery::load() const {
  content_->index.catch_up(content_->vault.read().view);
  return content_->index.people();
}

void Gallery::await_change(std::chrono::milliseconds most) const {
  content_->vault.store().await_change(most);
}

std::vector<Person> Gallery::list(std::string_view after, std::size_t most) const {
  const auto [rows, view] = content_->vault.read();
  std::vector<Person> people;
  for (const std::string& id : rows->ids(after, most)) {
    const auto record = view.sealer().open(rows->record(id).value_or(store::Record{}));
    people.push_back(record ? record->summary() : Person{id});
  }
  return people;
}

Person Gallery::waive(std::string_view id, std::optional<Trait> trait) {
  const auto [rows, view] = content_->vault.write();
  gallery::Record person = view.get(id);
  if (trait && !(person.has(Trait::palm) && person.has(Trait::vein))) {
    throw Error(ErrorCode::trait_mismatch,
                fmt::format("\"{}\" is enrolled with one trait, so none can be waived", id));
  }
  person.waived = trait;
  rows->put(view.sealer().seal(person));
  rows->commit();
  return person.summary();
}

void Gallery::remove(std::string_view id) {
  std::optional<Error> unknown;
  if (const auto [rows, view] = content_->vault.write(); erase(*rows, view, id)) {
    rows->commit();
  } else {
    unknown = view.unknown(id);
  }
  // Also for an unknown id, so that repeating a removal that was interrupted finishes it.
  content_->vault.store().purge();
  if (unknown) throw Error(*unknown);
}

}  // namespace thenar
