#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/parallel.hpp"
#include "gallery/content.hpp"
#include "gallery/judge.hpp"
#include "gallery/walks.hpp"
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

// Reports the steps of some work.
class Pace {
 public:
  Pace(const GalleryProgress& progress, std::uint64_t total) : progress_(progress), total_(total) {}
  // A step for each person. They are counted only if someone is listening.
  Pace(const GalleryProgress& progress, store::Snapshot& rows)
      : Pace(progress, progress ? count_people(rows) : 0) {}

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

// The ids of the records that none of `claimed` is the version of. They have lost their row in the list of
// people, or belong to someone damaged.
std::set<std::string> unclaimed_records(store::Snapshot& rows, std::vector<store::Version> claimed) {
  std::ranges::sort(claimed);
  std::set<std::string> ids;
  for_each_record(rows, [&](const store::Record& record) {
    if (!std::ranges::binary_search(claimed, record.version)) ids.insert(record.id);
  });
  return ids;
}

GalleryCheck check_seals(const gallery::View& view, Pace& pace) {
  GalleryCheck found;
  std::set<std::string> damaged;
  std::vector<store::Version> sound;
  for_each_person(
      view.rows(), [&](const store::PersonRows& rows) { return view.sealer().check(rows); },
      [&](const store::PersonRows& rows, const auto& record) {
        ++found.people;
        pace.one_more();
        if (record) {
          sound.push_back(record->version);
          found.outdated += record->outdated ? 1 : 0;
        } else {
          damaged.insert(rows.record.id);
        }
      });
  damaged.merge(unclaimed_records(view.rows(), std::move(sound)));
  found.damaged.assign(damaged.begin(), damaged.end());
  check_access_rows(view, found.faults);
  return found;
}

GalleryCheck check_all(gallery::Vault& vault, Pace& pace) {
  GalleryCheck found;
  std::vector<std::string> faults;
  // Side by side, since SQLite reads the whole file for its own check, on one core.
  in_parts(2, 1, [&](std::size_t part, std::size_t) {
    if (part == 0) found = check_seals(vault.read().view, pace);
    if (part == 1) faults = vault.read().rows->faults();
  });
  found.faults.insert(found.faults.begin(), faults.begin(), faults.end());
  return found;
}

// The next few records after `last`, which moves on.
std::vector<store::Record> next_records(store::Snapshot& rows, store::Version& last) {
  auto records = rows.written_since(last, gallery::kPeopleReadAtOnce);
  if (!records.empty()) last = records.back().version;
  return records;
}

// In the order of writing, so that the latest people are the same in both.
void copy_people(store::Snapshot& source, std::uint64_t listed, store::Transaction& target, Pace& pace) {
  // Someone who has lost their record or their listing is listed alone, so that the copy too says who must
  // enrol again.
  const auto keep_id = [&](const std::string& id) {
    if (!target.record(id)) target.put({{id}});
  };
  struct Batch {
    std::vector<store::Record> records;
    std::vector<std::optional<store::PersonRows>> people;
  };
  store::Version last = 0;
  const auto read = [&](Batch& batch) {
    batch.records = next_records(source, last);
    std::vector<std::string> ids(batch.records.size());
    std::ranges::transform(batch.records, ids.begin(), &store::Record::id);
    batch.people = source.people(ids);
    return ids.size() == gallery::kPeopleReadAtOnce;
  };
  std::uint64_t copied = 0;
  const auto write = [&](const Batch& batch) {
    for (std::size_t nth = 0; nth < batch.records.size(); ++nth) {
      const auto& person = batch.people[nth];
      if (!person) keep_id(batch.records[nth].id);
      if (!person || person->record.version != batch.records[nth].version) continue;
      target.put(*person);
      ++copied;
      pace.one_more();
    }
  };
  in_stages<Batch>(gallery::kBatchesAtOnce, read, [](const Batch&) {}, write);
  if (copied != listed) for_each_id(source, keep_id);
}

// Throws `Error` unless it reaches everyone, since whoever is left under the old data key is lost with it.
void reseal_people(const gallery::Session<store::Transaction>& session, const gallery::Sealer& sealer,
                   const GalleryProgress& progress) {
  Pace pace(progress, *session.rows);
  std::vector<store::Version> resealed;
  const auto seal_anew = [&](store::PersonRows& rows) {
    auto person = session.view.sealer().open(rows);
    if (person) {
      rows = sealer.seal(*person);
      rows.record.version = person->version;
    }
    return person;
  };
  for_each_person(*session.rows, seal_anew, [&](const store::PersonRows& rows, const auto& person) {
    pace.one_more();
    if (!person) throw session.view.damaged(rows.record.id);
    // New codes take a new version, so that every index reads them.
    person->outdated ? session.rows->put(rows) : session.rows->reseal(rows);
    resealed.push_back(person->outdated ? session.rows->header().latest : person->version);
  });
  if (const auto missed = unclaimed_records(*session.rows, std::move(resealed)); !missed.empty())
    throw session.view.damaged(*missed.begin());
}

struct Rewriting {
  Bytes old_record;
  store::PersonRows rows;
};

// Those of `records` that are outdated, with this engine's codes.
std::vector<Rewriting> upgraded(const gallery::View& view, std::span<const store::Record> records) {
  std::vector<std::string> ids;
  for (const store::Record& row : records)
    if (const auto record = view.sealer().open(row); record && record->outdated) ids.push_back(row.id);
  if (ids.empty()) return {};
  const auto people = view.rows().people(ids);
  std::vector<Rewriting> all(people.size());
  in_parts(people.size(), 1, [&](std::size_t nth, std::size_t) {
    if (const auto person = people[nth] ? view.sealer().open(*people[nth]) : std::nullopt)
      all[nth] = {people[nth]->record.sealed, view.sealer().seal(*person)};
  });
  std::erase_if(all, [](const Rewriting& one) { return one.old_record.empty(); });
  return all;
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
    const auto index = content.index.catch_up(view);
    const std::vector<Probe> probes(person->templates.begin(), person->templates.end());
    // Each pair is looked at once, from the side of the one written first.
    return gallery::Judge(view).rivals(probes, person->id, threshold, index, gallery::kBriskSearch,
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
  Pace pace(progress, *gallery.content().vault.read().rows);
  return check_all(gallery.content().vault, pace);
}

GalleryCheck copy(const Gallery& gallery, const std::string& destination, const GalleryProgress& progress) {
  std::optional<Key> key;
  std::optional<Pace> pace;
  const bool made = store::create(destination, [&](store::Transaction& target) {
    const auto source = gallery.content().vault.read();
    key = source.view.sealer().key();
    target.set_keys(source.rows->header());
    const std::uint64_t listed = count_people(*source.rows);
    copy_people(*source.rows, listed, target, pace.emplace(progress, 2 * listed));
    for_each_note(*source.rows, "", [&](const store::Note& note) { target.put_note(note); });
    for_each_event(*source.rows, [&](const store::Event& event) { target.put_event(event); });
  });
  if (!made)
    throw Error(
        ErrorCode::unwritable_file,
        without_password(destination) + ": it exists already, and is never overwritten; give another name");
  gallery::Vault copied(store::open(destination), *key);
  return check_all(copied, *pace);
}

void rekey(Gallery& gallery, const GalleryProgress& progress) {
  gallery::Vault& vault = gallery.content().vault;
  {
    const auto session = vault.write();
    // The old secrets stay in the file, so whether or not this commits, everything can still be opened.
    const Key key = session.view.sealer().key().renewed();
    const store::Header header = gallery::Sealer::new_header(session.rows->header().identity, key);
    const gallery::Sealer sealer(header, key, vault.store().name());
    reseal_people(session, sealer, progress);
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
  gallery::Vault& vault = gallery.content().vault;
  Pace pace(progress, *vault.read().rows);
  const store::Version end = vault.read().rows->header().latest;
  std::size_t rewritten = 0;
  // In the order of writing, so that the latest people stay the latest.
  for (store::Version last = 0; last < end;) {
    std::vector<Rewriting> ready;
    {
      // The long part holds no lock, or other writers would never get their turn.
      const auto [rows, view] = vault.read();
      const auto records = next_records(*rows, last);
      if (records.empty()) break;
      for (std::size_t nth = 0; nth < records.size(); ++nth) pace.one_more();
      ready = upgraded(view, records);
    }
    if (ready.empty()) continue;
    const auto session = vault.write();
    for (const auto& [old_record, rows] : ready) {
      // Whoever has changed the person since has stored new codes too.
      if (const auto now = session.rows->record(rows.record.id); !now || now->sealed != old_record) continue;
      session.rows->put(rows);
      ++rewritten;
    }
    session.rows->commit();
  }
  return rewritten;
}

}  // namespace thenar
