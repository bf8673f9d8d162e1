#pragma once

#include <functional>

#include "gallery/vault.hpp"

/// Visits to all the rows of a kind, which hold only a few at once. A visitor may use the snapshot, and is
/// never called from two threads at once.
namespace thenar::gallery {

/// The ids after a given one, in order.
class IdPages {
 public:
  explicit IdPages(store::Snapshot& rows, std::string_view after = {}) : rows_(rows), last_(after) {}

  bool has_more() const { return has_more_; }
  /// Up to `most`, which is 1 or more, and never very many.
  std::vector<std::string> next(std::size_t most = std::numeric_limits<std::size_t>::max());

 private:
  store::Snapshot& rows_;
  std::string last_;
  bool has_more_ = true;
};

void for_each_id(store::Snapshot& rows, const std::function<void(const std::string&)>& visit);

/// One may have 1.5 MB of templates.
inline constexpr std::size_t kPeopleReadAtOnce = 32;
/// One thread reads them, and cannot feed more than this many.
inline constexpr std::size_t kBatchesAtOnce = 8;

/// Everyone who is listed, in the order of their ids. First `open` gets their rows, on all cores, and may
/// change them. Then `visit` gets those, and what `open` gave.
void for_each_person(
    store::Snapshot& rows, const std::function<std::optional<Record>(store::PersonRows&)>& open,
    const std::function<void(const store::PersonRows&, const std::optional<Record>&)>& visit);

/// Every current record, the oldest first.
void for_each_record(store::Snapshot& rows, const std::function<void(const store::Record&)>& visit);

/// Those written after a version, unsealed on all cores: with this engine's codes, or nothing if damaged.
/// This visitor may not use the snapshot.
void for_each_code(const View& view, store::Version after,
                   const std::function<void(const store::Record&, const std::optional<Record>&)>& visit);

/// The notes whose keys start with `prefix`.
void for_each_note(store::Snapshot& rows, std::string_view prefix,
                   const std::function<void(const store::Note&)>& visit);
void for_each_event(store::Snapshot& rows, const std::function<void(const store::Event&)>& visit);

}  // namespace thenar::gallery
