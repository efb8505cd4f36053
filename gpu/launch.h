// Launching the project's kernels.
//
// The build turns each kernel of kernels/NAME.cl into a function in "kernels/NAME.cl.h":
//
//   kernel void scale(Rows rows, global const double* from, double factor, global double* to)
//   kernels::NAME::scale(device, from.size(), from, 0.5, to);
//
// Its parameters have the types below, so a wrong type or number of arguments does not compile. The
// program is built when one of its kernels is first launched. A launch does not wait.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string_view>
#include <type_traits>

#include "gpu/device.h"

namespace sheaf::gpu {

// The work of a kernel whose first parameter is `Rows rows`.
struct Rows {
  // With as few rows a work-item as suit the device.
  Rows(std::integral auto rows) : count(rows) {}
  // With so many consecutive rows a work-item, for kernels that keep a running result.
  Rows(std::size_t rows, std::size_t rows_per_item) : count(rows), chunk(rows_per_item) {}

  std::size_t count;
  std::size_t chunk = 0;
};

// The work of any other kernel, which lays out its own work-groups. Every device takes groups of up
// to 256, with up to 32 KiB of local memory.
struct Groups {
  std::size_t count;
  std::size_t size;
};

// An id is an enum on the host, and its number in a kernel.
template <class Host, class Kernel>
concept PassesAs = std::same_as<Host, Kernel> ||
    (std::is_enum_v<Host>&& std::same_as<std::underlying_type_t<Host>, Kernel>);

// `global const T*`. A column stays on the device until the launch is queued.
template <class T>
struct In : Argument {
  template <PassesAs<T> U>
  In(const Buffer<U>& buffer) : Argument(buffer) {}
  template <PassesAs<T> U>
  In(const Column<U>& column) : Argument(column) {}
};

// `global T*`. Never a column, which others share and the spill file may hold.
template <class T>
struct Out : Argument {
  template <PassesAs<T> U>
  Out(const Buffer<U>& buffer) : Argument(buffer) {}
};

// `T`, and nothing that merely converts to it.
template <class T>
struct Scalar : Argument {
  Scalar(PassesAs<T> auto scalar) : Argument(scalar) {}
};

// `uint` also takes a bool, and a size, which is checked as by u32.
template <>
struct Scalar<std::uint32_t> : Argument {
  Scalar(PassesAs<std::uint32_t> auto scalar) : Argument(scalar) {}
  template <std::unsigned_integral U>
  requires(sizeof(U) != sizeof(std::uint32_t)) Scalar(U scalar) : Argument(u32(scalar)) {}
};

namespace detail {

// For the generated functions alone.
void launch(Device& device, std::string_view kernel, Rows rows,
            std::initializer_list<Argument> arguments);
void launch(Device& device, std::string_view kernel, Groups groups,
            std::initializer_list<Argument> arguments);

}  // namespace detail
}  // namespace sheaf::gpu
