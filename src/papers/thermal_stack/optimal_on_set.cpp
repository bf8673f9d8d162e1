#include "papers/thermal_stack/optimal_on_set.hpp"

// Boost 1.74's graph headers include others of its own that it has deprecated.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#ifndef __clang__
// GCC cannot see that Boost's edge iterator reads its optional member only when it is set.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/boykov_kolmogorov_max_flow.hpp>

namespace thenar::papers::thermal_stack {
namespace {

struct Arc {
  std::int64_t capacity = 0;
  std::int64_t residual = 0;
  boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>::edge_descriptor reverse;
};
using Network = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Arc>;

void connect(Network& network, std::size_t from, std::size_t to, std::int64_t capacity) {
  const auto forward = add_edge(from, to, {capacity}, network).first;
  network[forward].reverse = add_edge(to, from, {0, 0, forward}, network).first;
}

}  // namespace

// A closure of least cost is the source's side of a minimum cut, where no arc of the Hasse diagram can be
// cut.
std::vector<bool> optimal_on_set(std::span<const std::int64_t> costs) {
  constexpr std::int64_t kUncuttable = std::int64_t{1} << 60;
  const std::size_t source = costs.size();
  const std::size_t sink = source + 1;
  Network network(sink + 1);
  for (std::size_t pattern = 0; pattern < costs.size(); ++pattern) {
    if (costs[pattern] < 0) connect(network, source, pattern, -costs[pattern]);
    if (costs[pattern] > 0) connect(network, pattern, sink, costs[pattern]);
    for (std::size_t bit = 1; bit < costs.size(); bit *= 2) {
      if ((pattern & bit) == 0) connect(network, pattern, pattern | bit, kUncuttable);
    }
  }
  std::vector<boost::default_color_type> sides(sink + 1);
  boykov_kolmogorov_max_flow(network, get(&Arc::capacity, network), get(&Arc::residual, network),
                             get(&Arc::reverse, network), sides.data(), get(boost::vertex_index, network),
                             source, sink);
  std::vector<bool> on_set(costs.size());
  for (std::size_t pattern = 0; pattern < costs.size(); ++pattern)
    on_set[pattern] = sides[pattern] == boost::black_color;
  return on_set;
}

}  // namespace thenar::papers::thermal_stack
