#pragma once

#include "gallery/index.hpp"

namespace thenar {

class Gallery::Content {
 public:
  Content(std::unique_ptr<store::Store> store, const Key& key) : vault(std::move(store), key) {}

  gallery::Vault vault;
  gallery::Index index;
};

}  // namespace thenar
