#pragma once

#include <map>
#include <mutex>
#include <string>

#include "server/limits.hpp"

namespace thenar::server {

/// Bounds the requests in flight and the bytes that they hold, in all and for each token. After a burst it
/// gives their memory back to the system.
class Quota {
 public:
  /// One request's part. Asking for more than there is throws `Rejection`.
  class Claim {
   public:
    Claim(Quota& quota, std::string client);
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim();

    void add_bytes(std::size_t bytes) { add({.bytes = bytes}); }

   private:
    void add(Share more);

    Quota& quota_;
    std::string client_;
    Share held_;
  };

 private:
  std::mutex mutex_;
  Share total_;
  std::size_t peak_bytes_ = 0;  // Since memory was last given back.
  std::map<std::string, Share> by_client_;
};

}  // namespace thenar::server
