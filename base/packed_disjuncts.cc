#include "base/packed_disjuncts.h"

#include "base/fail.h"
#include "base/keys.h"

namespace sheaf {

void PackedDisjuncts::push_back(const Disjunct& disjunct) {
  if (disjunct.connectors.empty()) {
    cells.insert(cells.end(), {kOpaqueMark, low_of(disjunct.hash), high_of(disjunct.hash)});
  }
  for (const Connector& connector : disjunct.connectors) {
    cells.push_back(index_of(connector.word) << 1 | (connector.side == Side::right ? 1U : 0U));
  }
  if (cells.size() > UINT32_MAX) {
    cells.resize(starts.back());
    fail(ErrorCode::invalid_argument,
         "these disjuncts have over {} connectors in all; pass them in several calls", UINT32_MAX);
  }
  starts.push_back(static_cast<std::uint32_t>(cells.size()));
}

PackedDisjuncts pack(std::span<const Disjunct> disjuncts) {
  PackedDisjuncts packed;
  for (const Disjunct& disjunct : disjuncts) packed.push_back(disjunct);
  return packed;
}

Disjunct PackedDisjuncts::unpack(std::size_t i) const {
  const auto packed = (*this)[i];
  if (packed.front() == kOpaqueMark) return {.hash = make_key(packed[2], packed[1])};
  Disjunct disjunct;
  disjunct.connectors.reserve(packed.size());
  for (const std::uint32_t cell : packed) {
    disjunct.connectors.push_back({WordId{cell >> 1}, (cell & 1) != 0 ? Side::right : Side::left});
  }
  return disjunct;
}

}  // namespace sheaf
