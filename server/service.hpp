#pragma once

#include "server/fields.hpp"
#include "server/follower.hpp"
#include "server/metrics.hpp"
#include "server/response.hpp"
#include "server/watchdog.hpp"

namespace thenar::server {

/// What the routes share.
struct Service {
  Gallery gallery;
  Access access;
  double fmr;
  Watchdog watchdog;
  Metrics metrics;
  Follower follower{gallery, access};
};

/// One request, read whole, from a caller whose role suits its route.
struct Call {
  Service& service;
  const Caller& caller;
  const Fields& fields;
};

}  // namespace thenar::server
