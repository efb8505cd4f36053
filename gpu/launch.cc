#include "gpu/launch.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/pieces.h"
#include "gpu/device_parts.h"

namespace sheaf::gpu::detail {
namespace {

// `name` is FILE.KERNEL.
cl::Kernel& find_kernel(Device::Parts& parts, std::string_view name) {
  if (const auto known = parts.kernels.find(name); known != parts.kernels.end()) {
    return known->second;
  }
  const std::string_view file = name.substr(0, name.find('.'));
  const cl::Program program = parts.program(file);
  cl_int status = CL_SUCCESS;
  cl::Kernel kernel(program, std::string(name.substr(file.size() + 1)).c_str(), &status);
  check(status, fmt::format("finding the kernel {}", name));
  return parts.kernels.emplace(name, std::move(kernel)).first->second;
}

void enqueue(Device::Parts& parts, std::string_view kernel, Groups groups,
             std::span<const Argument> arguments) {
  if (groups.count == 0) return;
  const std::lock_guard lock(parts.kernel_mutex);
  parts.enqueue(find_kernel(parts, kernel), kernel, groups.count * groups.size, groups.size,
                arguments);
}

std::size_t rows_per_item(const Device& device, std::size_t rows) {
  // A driver may work out a work-item's number as a signed 32-bit integer.
  if (device.wide()) return (rows >> 30) + 1;
  // Enough work-items that the cores stay busy when some rows take longer than others.
  return std::clamp<std::size_t>(rows / (16 * device.info().compute_units), 1, device.chunk());
}

}  // namespace

void launch(Device& device, std::string_view kernel, Rows rows,
            std::initializer_list<Argument> arguments) {
  const std::size_t chunk = rows.chunk > 0 ? rows.chunk : rows_per_item(device, rows.count);
  const std::size_t per_group = chunk * device.group_size();
  std::vector<Argument> all{Argument(std::uint64_t{u32(chunk)} << 32 | u32(rows.count))};
  all.insert(all.end(), arguments);
  enqueue(device.parts(), kernel, {divide_up(rows.count, per_group), device.group_size()}, all);
}

void launch(Device& device, std::string_view kernel, Groups groups,
            std::initializer_list<Argument> arguments) {
  enqueue(device.parts(), kernel, groups, arguments);
}

}  // namespace sheaf::gpu::detail
