#include "gallery/vault.hpp"

#include <fmt/core.h>

#include "seal/wrap.hpp"

namespace thenar::gallery {

Error View::unknown(std::string_view id) const {
  return {ErrorCode::unknown_id, fmt::format("{}: nobody is enrolled as \"{}\"", name_, id)};
}

Error View::damaged(std::string_view id) const {
  return {ErrorCode::damaged_gallery,
          fmt::format("{}: the record of \"{}\" is damaged; remove it, or enrol a replacement", name_, id)};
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
  throw damaged(id);
}

Record View::get(std::string_view id) const {
  if (auto record = find(id)) return std::move(*record);
  throw unknown(id);
}

std::optional<Record> View::with_codes(std::optional<Record> opened) const {
  return opened && opened->outdated ? look_up(opened->id).record : std::move(opened);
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
    sealer_ =
        std::make_shared<const Sealer>(header, Key::load(sealer_->key().content().place), store_->name());
  return {rows, sealer_, store_->name(), cohorts};
}

Key Vault::key() {
  const std::scoped_lock lock(mutex_);
  return sealer_->key();
}

}  // namespace thenar::gallery
