#include "thenar/gallery.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/xdg.hpp"
#include "gallery/changes.hpp"
#include "gallery/walks.hpp"
#include "store/location.hpp"

namespace thenar {

namespace {

// With the two swapped, a password would be quoted, or become the name of a folder.
void check_is_a_file(const std::filesystem::path& key_file) {
  if (store::names_a_database(key_file.native()))
    throw Error(ErrorCode::invalid_argument, "the key must be a file, not a database's address");
}

bool contains(std::string_view id, std::string_view part) {
  return part.empty() || !std::ranges::search(id, part, {}, lower_ascii, lower_ascii).empty();
}

}  // namespace

std::string without_password(std::string_view location) try {
  const auto url = store::url_in(location);
  return url ? url->shown : std::string(location);
} catch (const Error&) {
  return "(a database's address)";
}

std::string Gallery::default_location() {
  if (const auto folder = xdg_folder("XDG_DATA_HOME", ".local/share")) return *folder / "gallery.db";
  throw Error(ErrorCode::no_gallery, "name a gallery: neither XDG_DATA_HOME nor HOME is set");
}

Gallery Gallery::open(const std::string& location, const std::filesystem::path& key_file) {
  check_is_a_file(key_file);
  auto store = store::open(location);
  return Gallery(std::make_shared<Content>(std::move(store), Key::load(key_file)));
}

Gallery Gallery::open_or_create(const std::string& location, const std::filesystem::path& key_file) {
  check_is_a_file(key_file);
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
  return gallery::enroll(*content_, id, samples, options);
}

std::size_t Gallery::load() const { return content_->index.catch_up(content_->vault.read().view).people(); }

void Gallery::await_change(std::chrono::milliseconds most) const {
  content_->vault.store().await_change(most);
}

std::vector<Person> Gallery::list(std::string_view after, std::size_t most,
                                  std::string_view containing) const {
  const auto [rows, view] = content_->vault.read();
  std::vector<Person> people;
  for (gallery::IdPages pages(*rows, after); pages.has_more() && people.size() < most;) {
    const auto ids = containing.empty() ? pages.next(most - people.size()) : pages.next();
    std::vector<std::string> wanted;
    for (const std::string& id : ids)
      if (people.size() + wanted.size() < most && contains(id, containing)) wanted.push_back(id);
    const auto records = rows->records(wanted);
    for (std::size_t nth = 0; nth < wanted.size(); ++nth) {
      const auto record = records[nth] ? view.sealer().open(*records[nth]) : std::nullopt;
      people.push_back(record ? record->summary() : Person{wanted[nth]});
    }
  }
  return people;
}

Person Gallery::waive(std::string_view id, std::optional<Trait> trait) {
  return gallery::waive(*content_, id, trait);
}

void Gallery::remove(std::string_view id) { gallery::remove(*content_, id); }

}  // namespace thenar
