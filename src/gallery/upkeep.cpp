#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/in_order.hpp"
#include "gallery/content.hpp"
#include "gallery/judge.hpp"
#include "thenar/gallery_upkeep.hpp"

namespace thenar {
namespace {

using gallery::for_each_event;
using gallery::for_each_id;
using gallery::for_each_note;
using gallery::for_each_person;
using gallery::for_each_record;

std::uint64_t count_people(store::Snapshot& rows) {
  std::uint64_t people = 0;
  for_each_id(rows, [&](const std::string&) { ++people; });
  return people;
}

// Reports work that passes over everyone so many times. People are counted only if someone is listening.
class Pace {
 public:
  Pace(const GalleryProgress& progress, gallery::Vault& vault, int passes = 1)
      : progress_(progress), total_(progress ? passes * count_people(*vault.read().rows) : 0) {}

  void one_more() {
    // Others may enrol meanwhile.
    if (progress_ && done_ < total_) progress_(++done_, total_);
  }

 private:
  const GalleryProgress& progress_;
  std::uint64_t total_;
  std::uint64_t done_ = 0;
};

void check_access_rows(const gallery::View& view, std::vector<std::string>& faults) {
  std::size_t notes = 0;
  for_each_note(view.rows(), "", [&](const store::Note& note) { notes += view.sealer().open(note) ? 0 : 1; });
  if (notes > 0) faults.push_back(fmt::format("damaged tokens or counts of failures: {}", notes));
  std::int64_t events = 0;
  for_each_event(view.rows(),
                 [&](const store::Event& event) { events += view.sealer().open(event) ? 0 : 1; });
  if (events > 0) faults.push_back(fmt::format("damaged entries of the audit log: {}", events));
}

GalleryCheck check_vault(gallery::Vault& vault, Pace& pace) {
  const auto session = vault.read();
  GalleryCheck found{.faults = session.rows->faults()};
  std::set<std::string> damaged;
  std::vector<store::Version> sound;
  for_each_person(session.view, [&](const std::string& id, const auto& record) {
    ++found.people;
    pace.one_more();
    if (record) {
      sound.push_back(record->version);
      found.outdated += record->outdated ? 1 : 0;
    } else {
      damaged.insert(id);
    }
  });
  // A record that no sound person claims has lost its row in the list of people.
  std::ranges::sort(sound);
  for_each_record(*session.rows, [&](const store::Record& record) {
    if (!std::ranges::binary_search(sound, record.version)) damaged.insert(record.id);
  });
  found.damaged.assign(damaged.begin(), damaged.end());
  check_access_rows(session.view, found.faults);
  return found;
}

// In the order of writing, so that the latest people are the same in both.
void copy_people(store::Snapshot& source, store::Transaction& target, Pace& pace) {
  std::size_t copied = 0;
  for (store::Version last = 0;;) {
    const auto records = source.written_since(last, gallery::kPeopleReadAtOnce);
    if (records.empty()) break;
    last = records.back().version;
    std::vector<std::string> ids(records.size());
    std::ranges::transform(records, ids.begin(), &store::Record::id);
    const auto people = source.people(ids);
    for (std::size_t nth = 0; nth < ids.size(); ++nth) {
      if (!people[nth] || people[nth]->record.version != records[nth].version) continue;
      target.put(*people[nth]);
      ++copied;
      pace.one_more();
    }
  }
  if (count_people(source) == copied) return;
  // Someone whose record is lost stays listed, so that the copy too says who must enrol again.
  for_each_id(source, [&](const std::string& id) {
    if (!target.record(id)) target.put({{id}});
  });
}

}  // namespace

std::vector<Duplicate> find_duplicates(const Gallery& gallery, const GalleryProgress& progress) {
  Gallery::Content& content = gallery.content();
  const Score threshold = identification_threshold(gallery.load());
  const auto ids = content.vault.read().rows->ids("", std::numeric_limits<std::size_t>::max());
  std::vector<Duplicate> pairs;
  const auto rivals_of = [&](std::size_t nth) -> std::vector<Candidate> {
    const auto [rows, view] = content.vault.read();
    const auto person = view.look_up(ids[nth]).record;
    if (!person) return {};
    const std::vector<Probe> probes(person->templates.begin(), person->templates.end());
    // Each pair is looked at once, from the side of the one written first.
    return gallery::Judge(view).rivals(probes, person->id, threshold, content.index, gallery::kBriskSearch,
                                       person->version);
  };
  make_in_parallel_take_in_order(
      ids.size(), rivals_of, [&](std::size_t nth, std::vector<Candidate>&& rivals) {
        for (const Candidate& rival : rivals)
          pairs.push_back({std::min(ids[nth], rival.id), std::max(ids[nth], rival.id), rival.score});
        if (progress) progress(nth + 1, ids.size());
      });
  std::ranges::stable_sort(pairs, std::greater(), &Duplicate::score);
  return pairs;
}

GalleryCheck check(const Gallery& gallery, const GalleryProgress& progress) {
  Pace pace(progress, gallery.content().vault);
  return check_vault(gallery.content().vault, pace);
}

GalleryCheck copy(const Gallery& gallery, const std::string& destination, const GalleryProgress& progress) {
  gallery::Vault& vault = gallery.content().vault;
  Pace pace(progress, vault, 2);
  std::optional<Key> key;
  const bool made = store::create(destination, [&](store::Transaction& target) {
    const auto source = vault.read();
    key = source.view.sealer().key();
    target.set_keys(source.rows->header());
    copy_people(*source.rows, target, pace);
    for_each_note(*source.rows, "", [&](const store::Note& note) { target.put_note(note); });
    for_each_event(*source.rows, [&](const store::Event& event) { target.put_event(event); });
  });
  if (!made)
    throw Error(
        ErrorCode::unwritable_file,
        without_password(destination) + ": it exists already, and is never overwritten; give another name");
  gallery::Vault copied(store::open(destination), *key);
  return check_vault(copied, pace);
}

void rekey(Gallery& gallery, const GalleryProgress& progress) {
  gallery::Vault& vault = gallery.content().vault;
  Pace pace(progress, vault);
  {
    const auto session = vault.write();
    // The old secrets stay in the file, so whether or not this commits, everything can still be opened.
    const Key key = session.view.sealer().key().renewed();
    const store::Header header = gallery::Sealer::new_header(session.rows->header().identity, key);
    const gallery::Sealer sealer(header, key, vault.store().name());
    for_each_person(session.view, [&](const std::string& id, const auto& opened) {
      pace.one_more();
      // `get` then throws, and says what is wrong.
      const gallery::Record person = opened ? *opened : session.view.get(id);
      store::PersonRows sealed = sealer.seal(person);
      sealed.record.version = person.version;
      if (person.outdated) {
        session.rows->put(sealed);
      } else {
        session.rows->reseal(sealed);
      }
    });
    // Those that are damaged stay so.
    for_each_note(*session.rows, "", [&](const store::Note& note) {
      if (const auto text = session.view.sealer().open(note))
        session.rows->put_note(sealer.seal(note, *text));
    });
    for_each_event(*session.rows, [&](const store::Event& event) {
      if (const auto text = session.view.sealer().open(event))
        session.rows->put_event(sealer.seal(event, *text));
    });
    session.rows->set_keys(header);
    session.rows->commit();
  }
  vault.store().purge();
}

std::size_t upgrade(Gallery& gallery, const GalleryProgress& progress) {
  // Few enough that other writers wait about a tenth of a second.
  constexpr std::size_t kPeopleAtOnce = 256;
  std::size_t rewritten = 0;
  Pace pace(progress, gallery.content().vault);
  for (std::string last;;) {
    const auto [rows, view] = gallery.content().vault.write();
    const auto ids = rows->ids(last, kPeopleAtOnce);
    if (ids.empty()) return rewritten;
    for (const std::string& id : ids) {
      pace.one_more();
      const auto person = view.look_up(id).record;
      if (!person || !person->outdated) continue;
      rows->put(view.sealer().seal(*person));
      ++rewritten;
    }
    rows->commit();
    last = ids.back();
  }
}

}  // namespace thenar
