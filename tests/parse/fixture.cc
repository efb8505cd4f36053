#include "tests/parse/fixture.h"

#include "tests/support/boost_planarity.h"

bool sheaf::test::is_planar(std::uint32_t vertices, std::span<const Link> links) {
  return boost_is_planar(vertices, links);
}
