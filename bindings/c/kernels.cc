// sheaf/c/kernel.h.

#include "convert.h"
#include "sheaf/kernel.h"

using namespace sheaf;
using namespace sheaf::c;

struct sheaf_queue {
  KernelQueue queue;
};
struct sheaf_program {
  Program program;
};
struct sheaf_future {
  KernelFuture future;
};
struct sheaf_vector {
  DeviceVector vector;
};

namespace {

NumberType number_type_of(int type) { return enum_of(type, NumberType::f64, "type"); }

HostVector host_vector_of(int type, const void* data, size_t length) {
  HostVector vector = make_vector(number_type_of(type), 0);
  std::visit(
      [&]<class T>(std::vector<T>& values) {
        const auto given = array_of(static_cast<const T*>(data), length, "a vector's data");
        values.assign(given.begin(), given.end());
      },
      vector);
  return vector;
}

KernelArgument argument_of(const sheaf_argument& argument) {
  switch (enum_of(argument.kind, SHEAF_ARGUMENT_DEVICE, "an argument's kind")) {
    case SHEAF_ARGUMENT_SCALAR:
      return std::visit([](const auto& values) { return KernelArgument(+values[0]); },
                        host_vector_of(argument.type, argument.data, 1));
    case SHEAF_ARGUMENT_HOST:
      return host_vector_of(argument.type, argument.data, argument.length);
    case SHEAF_ARGUMENT_DEVICE:
      return required(static_cast<const sheaf_vector*>(argument.data), "a vector").vector;
    default:
      return Output{};
  }
}

sheaf_arrays describe(Object<sheaf_arrays>& out, std::vector<HostVector> given) {
  const auto& vectors = out.keep(std::move(given));
  const auto each = [](auto get) {
    return [get](const HostVector& vector) { return std::visit(get, vector); };
  };
  return {vectors.size(),
          out.column<int32_t>(vectors, [](const HostVector& vector) { return vector.index(); }),
          out.column<size_t>(vectors, each([](const auto& values) { return values.size(); })),
          out.column<const void*>(
              vectors, each([](const auto& values) -> const void* { return values.data(); }))};
}

sheaf_columns describe(Object<sheaf_columns>& out, const PoolColumns& pool) {
  const auto handle = [&](const DeviceVector& vector) { return &out.keep(sheaf_vector{vector}); };
  const auto handles = [&](DeviceVector PoolSegment::*field) {
    return out.column<const sheaf_vector*>(
        pool.segments, [&](const PoolSegment& segment) { return handle(segment.*field); });
  };
  return {pool.segments.size(),
          handles(&PoolSegment::keys),
          handles(&PoolSegment::counts),
          handles(&PoolSegment::mi),
          handle(pool.left_sums),
          handle(pool.right_sums),
          pool.total};
}

}  // namespace

sheaf_status sheaf_queue_open(const char* device, sheaf_queue** queue) {
  return give_handle(queue, [&] { return KernelQueue::open(optional_text(device)); });
}

sheaf_status sheaf_queue_open_on_store(sheaf_store* store, sheaf_queue** queue) {
  return give_handle(queue, [&] { return KernelQueue::open(*engine_of(store)); });
}

sheaf_status sheaf_program_open(const char* url, const sheaf_queue* queue,
                                sheaf_program** program) {
  return give_handle(program, [&] {
    required(url, "url");
    return queue ? Program::open(url, queue->queue) : Program::open(url);
  });
}

sheaf_status sheaf_program_queue(const sheaf_program* program, sheaf_queue** queue) {
  return give_handle(queue, [&] { return required(program, "the program").program.queue(); });
}

sheaf_status sheaf_program_kernels(const sheaf_program* program, sheaf_kernels** kernels) {
  return give_result(kernels, [&](Object<sheaf_kernels>& out) {
    const auto& all = out.keep(required(program, "the program").program.kernels());
    auto& parameters = out.keep(std::vector<KernelParameter>());
    for (const KernelDescription& kernel : all) {
      parameters.insert(parameters.end(), kernel.parameters.begin(), kernel.parameters.end());
    }
    return sheaf_kernels{
        parameters.size(),
        out.column<const char*>(parameters, &KernelParameter::name),
        out.column<const char*>(parameters, &KernelParameter::declared_type),
        out.column<int32_t>(parameters, &KernelParameter::role),
        out.column<int32_t>(parameters, &KernelParameter::type),
        all.size(),
        out.column<const char*>(all, &KernelDescription::name),
        out.column<uint32_t>(all, [](const auto& kernel) { return kernel.parameters.size(); })};
  });
}

sheaf_status sheaf_vector_upload(const sheaf_queue* queue, int type, const void* values,
                                 size_t length, sheaf_vector** vector) {
  return give_handle(vector, [&] {
    return required(queue, "the queue").queue.upload(host_vector_of(type, values, length));
  });
}

sheaf_status sheaf_vector_zeros(const sheaf_queue* queue, int type, size_t length,
                                sheaf_vector** vector) {
  return give_handle(vector, [&] {
    return required(queue, "the queue").queue.zeros(number_type_of(type), length);
  });
}

sheaf_status sheaf_vector_shape(const sheaf_vector* vector, int* type, size_t* length) {
  return guarded([&] {
    required(type, "type") = static_cast<int>(required(vector, "the vector").vector.type());
    required(length, "length") = vector->vector.size();
  });
}

sheaf_status sheaf_vector_read(const sheaf_vector* vector, sheaf_arrays** values) {
  return give_result(values, [&](auto& out) {
    std::vector<HostVector> one;
    one.push_back(required(vector, "the vector").vector.read());
    return describe(out, std::move(one));
  });
}

sheaf_status sheaf_submit(const sheaf_program* program, const char* kernel,
                          const sheaf_argument* arguments, size_t count, size_t work_size,
                          sheaf_future** future) {
  const auto submit = [&] {
    std::vector<KernelArgument> converted;
    std::ranges::transform(array_of(arguments, count, "arguments"), std::back_inserter(converted),
                           argument_of);
    return required(program, "the program")
        .program.submit(required_text(kernel, "kernel"), std::move(converted),
                        work_size == SHEAF_SHORTEST ? std::nullopt : std::optional(work_size));
  };
  return future ? give_handle(future, submit) : guarded(submit);
}

sheaf_status sheaf_future_ready(const sheaf_future* future, int* ready) {
  return guarded([&] { required(ready, "ready") = required(future, "the future").future.ready(); });
}

sheaf_status sheaf_future_get(sheaf_future* future, sheaf_arrays** outputs) {
  const auto get = [&] { return required(future, "the future").future.get(); };
  if (outputs == nullptr) return guarded(get);
  return give_result(outputs, [&](auto& out) { return describe(out, get()); });
}

sheaf_status sheaf_pair_columns(sheaf_store* store, sheaf_columns** columns) {
  return give_result(columns,
                     [&](auto& out) { return describe(out, pair_columns(*engine_of(store))); });
}

sheaf_status sheaf_section_columns(sheaf_store* store, sheaf_columns** columns) {
  return give_result(columns,
                     [&](auto& out) { return describe(out, section_columns(*engine_of(store))); });
}
