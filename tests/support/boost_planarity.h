// Boost's planarity test, as the judge of pmfg.
#pragma once

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/boyer_myrvold_planar_test.hpp>

#include "sheaf/types.h"

namespace sheaf::test {

inline bool boost_is_planar(std::uint32_t vertices, std::span<const Link> links) {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> graph(vertices);
  for (const Link link : links) boost::add_edge(link.left, link.right, graph);
  return boost::boyer_myrvold_planarity_test(graph);
}

}  // namespace sheaf::test
