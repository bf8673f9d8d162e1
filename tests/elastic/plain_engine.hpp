#pragma once

#include "elastic/encode.hpp"

/// The elastic engine in plain loops, one cell at a time. The vector code must equal it exactly.
namespace thenar::test::plain {

elastic::Field encode(const Region& region, Trait trait, elastic::Pose pose);
int cost(const elastic::Field& field, const elastic::Code& code);
int redundancy(const elastic::Code& code);

}  // namespace thenar::test::plain
