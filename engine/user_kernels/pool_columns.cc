// The pools as users' kernels see them.

#include "engine/state/core.h"
#include "engine/user_kernels/vectors.h"

namespace sheaf {
namespace {

using SharedDevice = std::shared_ptr<gpu::Device>;

DeviceVector read_only_vector(detail::Resident column) {
  return DeviceVector(std::make_shared<detail::VectorState>(
      detail::VectorState{nullptr, std::make_shared<detail::Resident>(std::move(column))}));
}

// A column comes to the device only for a call, so a pool need not fit there whole.
template <class T>
DeviceVector column_vector(const SharedDevice& device, const gpu::Column<T>& column) {
  return read_only_vector({std::is_same_v<T, Key> ? NumberType::u64 : NumberType::f64,
                           column.size(),
                           [column] { return column.load().template as<std::byte>(); }, device});
}

DeviceVector nan_vector(const SharedDevice& device, std::size_t size) {
  return read_only_vector(
      {NumberType::f64, size, [=] { return without_mi(*device, size).as<std::byte>(); }, device});
}

PoolColumns columns_of_pool(const SharedDevice& device, const StoredPool& pool) {
  PoolColumns columns{{},
                      column_vector(device, pool.sums().left()),
                      column_vector(device, pool.sums().right()),
                      pool.sums().matrix_total()};
  for (const Segment& segment : pool.segments()) {
    const bool lacks_mi = pool.kind() == PoolKind::pairs && segment.mi.empty();
    columns.segments.push_back(
        {column_vector(device, segment.keys), column_vector(device, segment.counts),
         lacks_mi ? nan_vector(device, segment.size()) : column_vector(device, segment.mi)});
  }
  return columns;
}

}  // namespace

PoolColumns pair_columns(const Engine& engine) {
  detail::Core& core = engine.core();
  return core.read(
      [&] { return columns_of_pool(core.shared_device(), core.workspace().pools.pairs); });
}

PoolColumns section_columns(const Engine& engine) {
  detail::Core& core = engine.core();
  return core.read(
      [&] { return columns_of_pool(core.shared_device(), core.workspace().pools.sections); });
}

}  // namespace sheaf
