#include "gallery/walks.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace thenar::gallery {
namespace {

template <typename Row>
struct Batch {
  std::vector<Row> rows;
  std::vector<std::optional<Record>> opened;
};

}  // namespace

std::vector<std::string> IdPages::next(std::size_t most) {
  constexpr std::size_t kIdsAtOnce = 1024;
  most = std::min(most, kIdsAtOnce);
  auto ids = rows_.ids(last_, most);
  // A damaged index may give ids out of order, which must not make this go round for ever.
  has_more_ = ids.size() == most && ids.back() > last_;
  if (has_more_) last_ = ids.back();
  return ids;
}

void for_each_id(store::Snapshot& rows, const std::function<void(const std::string&)>& visit) {
  for (IdPages pages(rows); pages.has_more();) std::ranges::for_each(pages.next(), visit);
}

void for_each_person(
    store::Snapshot& rows, const std::function<std::optional<Record>(store::PersonRows&)>& open,
    const std::function<void(const store::PersonRows&, const std::optional<Record>&)>& visit) {
  using People = Batch<store::PersonRows>;
  IdPages pages(rows);
  std::mutex using_rows;
  const auto read = [&](People& batch) {
    const std::scoped_lock lock(using_rows);
    const auto ids = pages.next(kPeopleReadAtOnce);
    auto people = rows.people(ids);
    for (std::size_t nth = 0; nth < ids.size(); ++nth)
      batch.rows.push_back(std::move(people[nth]).value_or(store::PersonRows{{ids[nth]}}));
    return pages.has_more();
  };
  const auto open_all = [&](People& batch) {
    std::ranges::transform(batch.rows, std::back_inserter(batch.opened), open);
  };
  in_stages<People>(kBatchesAtOnce, read, open_all, [&](const People& batch) {
    const std::scoped_lock lock(using_rows);
    for (std::size_t nth = 0; nth < batch.rows.size(); ++nth) visit(batch.rows[nth], batch.opened[nth]);
  });
}

void for_each_record(store::Snapshot& rows, const std::function<void(const store::Record&)>& visit) {
  constexpr std::size_t kRecordsAtOnce = 256;
  for (store::Version last = 0;;) {
    const auto records = rows.written_since(last, kRecordsAtOnce);
    if (records.empty()) return;
    std::ranges::for_each(records, visit);
    last = records.back().version;
  }
}

void for_each_code(const View& view, store::Version after,
                   const std::function<void(const store::Record&, const std::optional<Record>&)>& visit) {
  // Few enough to stay in the cache from being read to being visited.
  constexpr std::size_t kRecordsAtOnce = 256;
  using Records = Batch<store::Record>;
  std::mutex using_rows;
  const auto read = [&](Records& batch) {
    const std::scoped_lock lock(using_rows);
    batch.rows = view.rows().written_since(after, kRecordsAtOnce);
    if (!batch.rows.empty()) after = batch.rows.back().version;
    return batch.rows.size() == kRecordsAtOnce;
  };
  const auto open_all = [&](Records& batch) {
    batch.opened.reserve(batch.rows.size());
    for (const store::Record& row : batch.rows) {
      auto& record = batch.opened.emplace_back(view.sealer().open(row));
      if (!record || !record->outdated) continue;
      const std::scoped_lock lock(using_rows);
      record = view.with_codes(std::move(record));
    }
  };
  in_stages<Records>(kBatchesAtOnce, read, open_all, [&](const Records& batch) {
    for (std::size_t nth = 0; nth < batch.rows.size(); ++nth) visit(batch.rows[nth], batch.opened[nth]);
  });
}

void for_each_note(store::Snapshot& rows, std::string_view prefix,
                   const std::function<void(const store::Note&)>& visit) {
  constexpr std::size_t kNotesAtOnce = 256;
  for (std::string last(prefix);;) {
    const auto notes = rows.notes(last, kNotesAtOnce);
    for (const store::Note& note : notes) {
      if (!note.key.starts_with(prefix)) return;
      visit(note);
    }
    if (notes.size() < kNotesAtOnce || notes.back().key <= last) return;
    last = notes.back().key;
  }
}

void for_each_event(store::Snapshot& rows, const std::function<void(const store::Event&)>& visit) {
  constexpr std::size_t kEventsAtOnce = 4096;
  for (store::EventRange rest;;) {
    const auto events = rows.events(rest, kEventsAtOnce);
    if (events.empty() || events.back().number <= rest.after) return;
    std::ranges::for_each(events, visit);
    rest.after = events.back().number;
  }
}

}  // namespace thenar::gallery
