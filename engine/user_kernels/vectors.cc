// Vectors on the host and on the device, and the queue that makes them.

#include "engine/user_kernels/vectors.h"

#include "base/fail.h"
#include "engine/state/core.h"

namespace sheaf {
namespace {

using detail::QueueState;
using detail::Resident;
using DeviceBytes = gpu::Buffer<std::byte>;

template <std::size_t Index = 0>
HostVector vector_of_index(std::size_t index, std::size_t size) {
  if constexpr (Index == std::variant_size_v<HostVector>) {
    fail(ErrorCode::invalid_argument, "{} is not a number type", index);
  } else {
    return index == Index ? HostVector(std::in_place_index<Index>, size)
                          : vector_of_index<Index + 1>(index, size);
  }
}

DeviceVector post_new_vector(const std::shared_ptr<QueueState>& queue, NumberType type,
                             std::size_t size, std::function<DeviceBytes(gpu::Device&)> make) {
  const auto resident = std::make_shared<Resident>(Resident{type, size});
  queue->tasks().post([resident, device = queue->device(), make = std::move(make)] {
    try {
      resident->load = [buffer = make(*device.get())] { return buffer; };
    } catch (...) {
      resident->load = [failure = std::current_exception()]() -> DeviceBytes {
        std::rethrow_exception(failure);
      };
    }
  });
  return DeviceVector(std::make_shared<detail::VectorState>(detail::VectorState{queue, resident}));
}

HostVector download_resident(gpu::Device& device, Resident& resident) {
  if (resident.failed_call && !resident.failed_call->reported.exchange(true)) {
    std::rethrow_exception(resident.failed_call->failure);
  }
  const DeviceBytes buffer = resident.load();
  HostVector values = make_vector(resident.type, resident.size);
  device.read(buffer, 0, detail::bytes_of(values));
  return values;
}

}  // namespace

std::size_t detail::size_of(const HostVector& vector) {
  return std::visit([](const auto& values) { return values.size(); }, vector);
}

std::span<std::byte> detail::bytes_of(HostVector& vector) {
  return std::visit([](auto& values) { return std::as_writable_bytes(std::span(values)); }, vector);
}

HostVector make_vector(NumberType type, std::size_t size) {
  return vector_of_index(static_cast<std::size_t>(type), size);
}

DeviceVector::DeviceVector(std::shared_ptr<detail::VectorState> state) : state_(std::move(state)) {}

NumberType DeviceVector::type() const { return state_->resident->type; }
std::size_t DeviceVector::size() const { return state_->resident->size; }

HostVector DeviceVector::read() const {
  Resident& resident = *state_->resident;
  if (resident.pool_device) return download_resident(*resident.pool_device, resident);

  QueueState& queue = *state_->queue;
  std::packaged_task<HostVector()> task(
      [&] { return download_resident(*queue.device().get(), resident); });
  queue.tasks().wait(queue.tasks().post(std::ref(task)));
  return task.get_future().get();
}

KernelQueue::KernelQueue(std::shared_ptr<QueueState> state) : state_(std::move(state)) {}

KernelQueue KernelQueue::open(std::string_view device) {
  detail::refuse_after_fork();
  auto starting = std::async(std::launch::async, [selector = std::string(device)] {
    return std::make_shared<gpu::Device>(
        gpu::DeviceOptions{.selector = selector, .isolated = true});
  });
  return KernelQueue(detail::make_for_this_process<QueueState>(starting.share()));
}

KernelQueue KernelQueue::open(const Engine& engine) {
  std::promise<std::shared_ptr<gpu::Device>> started;
  started.set_value(engine.core().read([&] { return engine.core().shared_device(); }));
  return KernelQueue(detail::make_for_this_process<QueueState>(started.get_future().share()));
}

DeviceInfo KernelQueue::device() const {
  detail::refuse_after_fork();
  return state_->device().get()->info();
}

std::string KernelQueue::passed_over() const {
  detail::refuse_after_fork();
  return state_->device().get()->passed_over();
}

DeviceVector KernelQueue::upload(HostVector values) const {
  const NumberType type = detail::type_of(values);
  const std::size_t size = detail::size_of(values);
  return post_new_vector(
      state_, type, size, [host = std::move(values)](gpu::Device& device) mutable {
        return device.upload<std::byte>(detail::bytes_of(host), detail::kUserVectors);
      });
}

DeviceVector KernelQueue::zeros(NumberType type, std::size_t size) const {
  HostVector element = make_vector(type, 1);
  const std::size_t width = detail::bytes_of(element).size();
  if (size > PTRDIFF_MAX / width) {
    fail(ErrorCode::invalid_argument, "no vector can have {} elements", size);
  }
  return post_new_vector(state_, type, size, [=](gpu::Device& device) {
    return device.zeros<std::byte>(size * width, detail::kUserVectors);
  });
}

}  // namespace sheaf
