#include "server/quota.hpp"

#include <malloc.h>

#include <algorithm>

#include "server/response.hpp"

namespace thenar::server {

Quota::Claim::Claim(Quota& quota, std::string client) : quota_(quota), client_(std::move(client)) {
  add({.requests = 1});
}

void Quota::Claim::add(Share more) {
  const auto fits = [&](const Share& used, const Share& limit) {
    return used.requests + more.requests <= limit.requests && used.bytes + more.bytes <= limit.bytes;
  };
  const std::scoped_lock lock(quota_.mutex_);
  if (!fits(quota_.total_, kMaxInFlight)) throw busy("the server has too much in flight");
  Share& own = quota_.by_client_[client_];
  if (!fits(own, kMaxInFlightPerToken)) throw busy("this token has too much in flight");
  for (Share* share : {&quota_.total_, &own, &held_})
    *share = {share->requests + more.requests, share->bytes + more.bytes};
  quota_.peak_bytes_ = std::max(quota_.peak_bytes_, quota_.total_.bytes);
}

Quota::Claim::~Claim() {
  std::unique_lock lock(quota_.mutex_);
  const auto own = quota_.by_client_.find(client_);
  for (Share* share : {&quota_.total_, &own->second})
    *share = {share->requests - held_.requests, share->bytes - held_.bytes};
  if (own->second.requests == 0) quota_.by_client_.erase(own);
  if (quota_.peak_bytes_ - quota_.total_.bytes <= kKeptBytes) return;
  // A burst has ebbed. By itself, glibc returns only what is free at the end of a heap.
  quota_.peak_bytes_ = quota_.total_.bytes;
  lock.unlock();
  malloc_trim(0);
}

}  // namespace thenar::server
