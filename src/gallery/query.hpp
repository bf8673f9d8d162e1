#pragma once

#include "template/poses.hpp"

namespace thenar::gallery {

/// A template prepared for comparison with stored codes.
class Query {
 public:
  explicit Query(const Template& source) : source_(source), poses_(source.content()) {}

  const Template& source() const { return source_; }
  Trait trait() const { return source_.trait(); }
  const Poses& poses() const { return poses_; }
  std::size_t pose_count() const { return Poses::count(source_.content().framing); }

 private:
  Template source_;
  Poses poses_;
};

}  // namespace thenar::gallery
