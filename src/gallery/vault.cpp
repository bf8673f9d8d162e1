#include "gallery/vault.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/in_order.hpp"

namespace thenar::gallery {
namespace {

void for_each_run_of_ids(store::Snapshot& rows, std::size_t at_once,
                         const std::function<void(const std::vector<std::string>&)>& visit) {
  for (std::string last;;) {
    const auto ids = rows.ids(last, at_once);
    visit(ids);
    // A damaged index may give ids out of order, which must not make this go round for ever.
    if (ids.size() < at_once || ids.back() <= last) return;
    last = ids.back();
  }
}

}  // namespace

Error View::unknown(std::string_view id) const {
  return {ErrorCode::unknown_id, fmt::format("{}: nobody is enrolled as \"{}\"", name_, id)};
}

View::Found View::look_up(std::string_view id) const {
  const auto rows = rows_.person(id);
  if (!rows) return {};
  Found found{sealer_->open(*rows)};
  found.damaged = !found.record;
  return found;
}

std::optional<Record> View::find(std::string_view id) const {
  if (Found found = look_up(id); !found.damaged) return std::move(found.record);
  throw Error(
      ErrorCode::damaged_gallery,
      fmt::format("{}: the record of \"{}\" is damaged; remove it, or enrol a replacement", name_, id));
}

Record View::get(std::string_view id) const {
  if (auto record = find(id)) return std::move(*record);
  throw unknown(id);
}

std::vector<std::optional<Record>> View::codes_of(std::span<const store::Record> rows) const {
  constexpr std::size_t kRecordsPerTask = 128;
  std::vector<std::optional<Record>> records(rows.size());
  std::mutex reading;
  in_parts(rows.size(), kRecordsPerTask, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      records[i] = sealer_->open(rows[i]);
      if (!records[i] || !records[i]->outdated) continue;
      const std::scoped_lock lock(reading);
      records[i] = look_up(rows[i].id).record;
    }
  });
  return records;
}

std::shared_ptr<const Cohort> View::cohort(Trait trait) const {
  return cohorts_ != nullptr ? cohorts_->of(*this, trait)
                             : std::make_shared<const Cohort>(Cohort::in(*this, trait));
}

Vault::Vault(std::unique_ptr<store::Store> store, const Key& key)
    : store_(std::move(store)),
      sealer_(std::make_shared<const Sealer>(store_->read()->header(), key, store_->name())) {}

View Vault::view_of(store::Snapshot& rows, CohortCache* cohorts) {
  const store::Header header = rows.header();
  const std::scoped_lock lock(mutex_);
  if (!sealer_->belongs_to(header))
    sealer_ = std::make_shared<const Sealer>(header, Key::load(sealer_->key().file()), store_->name());
  return {rows, sealer_, store_->name(), cohorts};
}

Key Vault::key() {
  const std::scoped_lock lock(mutex_);
  return sealer_->key();
}

void for_each_person(const View& view, const PersonVisitor& visit) {
  constexpr std::size_t kPeoplePerTask = 16;
  for_each_run_of_ids(view.rows(), kPeopleReadAtOnce, [&](const std::vector<std::string>& ids) {
    const auto rows = view.rows().people(ids);
    std::vector<std::optional<Record>> people(ids.size());
    in_parts(ids.size(), kPeoplePerTask, [&](std::size_t nth, std::size_t end) {
      for (; nth < end; ++nth)
        if (rows[nth]) people[nth] = view.sealer().open(*rows[nth]);
    });
    for (std::size_t nth = 0; nth < ids.size(); ++nth) visit(ids[nth], people[nth]);
  });
}

void for_each_id(store::Snapshot& rows, const std::function<void(const std::string&)>& visit) {
  constexpr std::size_t kIdsAtOnce = 1024;
  for_each_run_of_ids(rows, kIdsAtOnce, [&](const auto& ids) { std::ranges::for_each(ids, visit); });
}

void for_each_record(store::Snapshot& rows, const std::function<void(const store::Record&)>& visit) {
  constexpr std::size_t kRecordsAtOnce = 1024;
  for (store::Version last = 0;;) {
    const auto records = rows.written_since(last, kRecordsAtOnce);
    if (records.empty()) return;
    std::ranges::for_each(records, visit);
    last = records.back().version;
  }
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
