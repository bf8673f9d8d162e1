#pragma once

#include "store/location.hpp"
#include "store/store.hpp"

/// A store in the schema `thenar` of a PostgreSQL database. Its tables are in docs/formats.md.
namespace thenar::store::postgres {

bool exists(const Url& url);
std::unique_ptr<Store> open(const Url& url);
bool create(const Url& url, const std::function<void(Transaction&)>& fill);

}  // namespace thenar::store::postgres
