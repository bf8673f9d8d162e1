#include "synth/veins.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

namespace thenar::synth {
namespace {

constexpr int kNowhere = -1;

struct Junction {
  Point place;
  float nearness = 1;  // To the skin, which is how plainly a vein shows here.
  float flow = 1;      // The junctions that drain through this one.
  int drain = kNowhere;
  Point course{0, -1};
};

// From the knuckles to the forearm, so that each comes before any that it can drain into.
std::vector<Junction> scatter_junctions(const Anatomy& anatomy, Dice& dice) {
  constexpr int kAttempts = 500;
  constexpr float kFarthest = -3.2F;
  std::vector<Junction> junctions;
  const auto add = [&](Point place) { junctions.push_back({place, dice.between(0.55F, 1.1F)}); };
  // A vein starts in each valley between the knuckles.
  for (std::size_t i = 1; i < anatomy.fingers.size(); ++i) {
    add(mix(anatomy.fingers[i - 1].base, anatomy.fingers[i].base, 0.5F) * 0.9F + dice.offset(0.03F));
  }
  const float spacing = dice.between(0.17F, 0.23F);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const float y = dice.between(kFarthest, 0.34F);
    const float on_hand = std::clamp(1 - y / kWrist, 0.0F, 1.0F);
    const Point place = anatomy.place(Point(dice.within(std::lerp(0.3F, 0.45F, on_hand)), y));
    const float room = spacing * std::lerp(1.5F, 1.0F, on_hand);
    const auto crowds = [&](const Junction& other) { return length_of(other.place - place) < room; };
    if (std::ranges::none_of(junctions, crowds)) add(place);
  }
  std::ranges::sort(junctions, std::greater{},
                    [](const Junction& at) { return std::pair(at.place.y, at.place.x); });
  return junctions;
}

// The closest junction toward the heart other than the one that `from` already drains into.
int next_downstream(const std::vector<Junction>& junctions, int from) {
  // How much more a step across the hand counts than one along it, the way that veins mostly run.
  constexpr float kSidewaysCost = 2.3F;
  int closest = kNowhere;
  float least = std::numeric_limits<float>::max();
  for (int to = from + 1; to < std::ssize(junctions); ++to) {
    const Point step = junctions[to].place - junctions[from].place;
    const float cost = length_of({kSidewaysCost * step.x, step.y});
    if (cost < least && to != junctions[from].drain) {
      least = cost;
      closest = to;
    }
  }
  return closest;
}

void connect(std::vector<Junction>& junctions) {
  for (int i = 0; i + 1 < std::ssize(junctions); ++i) {
    Junction& junction = junctions[i];
    junction.drain = next_downstream(junctions, i);
    Junction& drain = junctions[junction.drain];
    drain.flow += junction.flow;
    junction.course = heading(angle_of(drain.place - junction.place + Point(0, -0.1F)));
  }
}

// Murray's law: the cube of a vessel's width follows its flow. The thinnest is 2.5 mm.
Dab dab_of(const Junction& junction, float flow) {
  const float calibre = std::min(std::cbrt(flow), 1.9F);
  return {junction.place, 0.029F * calibre, junction.nearness * (0.45F + 0.3F * calibre)};
}

void add_vein(Marks& veins, const Junction& from, const Junction& to, float flow, Dice& dice) {
  const float length = length_of(to.place - from.place);
  const Path path = rounded({from.place, from.place + from.course * (0.2F * length),
                             mix(from.place, to.place, 0.5F) + dice.offset(0.09F * length),
                             to.place - to.course * (0.2F * length), to.place},
                            2);
  const Dab first = dab_of(from, flow);
  const Dab last = dab_of(to, flow + 1);
  std::vector<Dab>& line = veins.lines.emplace_back();
  for (std::size_t i = 0; i < path.size(); ++i) {
    const float share = static_cast<float>(i) / (path.size() - 1);
    line.push_back({path[i], std::lerp(first.width, last.width, share),
                    std::lerp(first.strength, last.strength, share)});
  }
  // Marks add up, so veins that overlap at a junction each show only their share of its flow. A vein that
  // nothing feeds rises from deeper in the hand.
  const float share_at_start = from.flow == 1 ? 0 : flow / from.flow;
  const float share_at_end = std::min((flow + 1) / to.flow, 1.0F);
  constexpr int kFadingDabs = 6;
  for (int i = 0; i < kFadingDabs; ++i) {
    const float clear = static_cast<float>(i) / kFadingDabs;
    line[i].strength *= std::lerp(share_at_start, 1.0F, clear);
    line.rbegin()[i].strength *= std::lerp(share_at_end, 1.0F, clear);
  }
}

void add_venules(Marks& veins, Dice& dice) {
  constexpr int kCount = 90;
  constexpr int kBends = 4;
  for (int i = 0; i < kCount; ++i) {
    Path path{{dice.within(0.5F), dice.between(-0.7F, 0.5F)}};
    float angle = kPi + dice.normal(1.0F);
    for (int bend = 0; bend < kBends; ++bend) {
      angle += dice.normal(0.5F);
      path.push_back(path.back() + heading(angle) * dice.between(0.03F, 0.08F));
    }
    veins.add_tapered(rounded(path, 1), 0.028F, dice.between(0.1F, 0.3F));
  }
}

}  // namespace

Marks make_veins(const Anatomy& anatomy, Dice dice) {
  constexpr float kCrossLinkChance = 0.5F;
  constexpr float kWidestCrossLink = 0.33F;  // Any wider would pass over another vein.
  std::vector<Junction> junctions = scatter_junctions(anatomy, dice);
  connect(junctions);
  Marks veins;
  for (int i = 0; i + 2 < std::ssize(junctions); ++i) {
    const Junction& junction = junctions[i];
    add_vein(veins, junction, junctions[junction.drain], junction.flow, dice);
    const Junction& neighbour = junctions[next_downstream(junctions, i)];
    if (dice.chance(kCrossLinkChance) && std::abs(neighbour.place.x - junction.place.x) < kWidestCrossLink) {
      add_vein(veins, junction, neighbour, 1, dice);
    }
  }
  add_venules(veins, dice);
  veins.add_mottle(kPalmArea, 700, 0.036F, 0.19F, dice);
  return veins;
}

}  // namespace thenar::synth
