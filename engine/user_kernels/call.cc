#include "engine/user_kernels/call.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"

namespace sheaf::detail {
namespace {

using SharedResident = std::shared_ptr<Resident>;

const KernelDescription& find_description(const gpu::UserProgram& program, std::string_view name) {
  const auto found = std::ranges::find(program.kernels(), name, &KernelDescription::name);
  if (found != program.kernels().end()) return *found;
  std::string names;
  for (const auto& kernel : program.kernels()) names += (names.empty() ? "" : ", ") + kernel.name;
  fail(ErrorCode::not_found, "the program has no kernel '{}'; it has {}", name, names);
}

std::string signature_of(const KernelDescription& kernel) {
  std::string list;
  for (const KernelParameter& parameter : kernel.parameters) {
    list += fmt::format("{}{}{} {}", list.empty() ? "" : ", ",
                        parameter.role == ParameterRole::input ? "const " : "",
                        parameter.declared_type, parameter.name);
  }
  return fmt::format("{}({})", kernel.name, list);
}

// Turns a call's values into a launch, checking each against its parameter.
class Binder {
 public:
  Binder(gpu::Device& device, const KernelDescription& kernel, Call& call)
      : device_(device), kernel_(kernel) {
    launch_.items = work_size_of(call);
    const auto& parameters = kernel.parameters;
    if (call.values.size() + 1 == parameters.size() && is_integer(parameters.back())) {
      call.values.emplace_back(static_cast<long double>(launch_.items));
    }
    if (call.values.size() != parameters.size()) {
      refuse(fmt::format("it takes {} arguments, not {}", parameters.size(), call.values.size()));
    }
    for (std::size_t i = 0; i < parameters.size(); ++i) bind(parameters[i], call.values[i]);
  }

  const gpu::UserLaunch& launch() const { return launch_; }
  const std::vector<HostVector*>& outputs() const { return outputs_; }

 private:
  static bool is_integer(const KernelParameter& parameter) {
    return parameter.role == ParameterRole::scalar && parameter.type < NumberType::f32;
  }

  [[noreturn]] void refuse(std::string_view why) const {
    fail(ErrorCode::invalid_argument, "cannot call {}: {}", signature_of(kernel_), why);
  }
  [[noreturn]] void refuse(const KernelParameter& parameter, std::string_view why) const {
    refuse(fmt::format("`{}` {}", parameter.name, why));
  }

  std::size_t work_size_of(const Call& call) const {
    std::vector<std::size_t> sizes;
    for (const Call::Value& value : call.values) {
      if (const auto* host = std::get_if<HostVector>(&value)) sizes.push_back(size_of(*host));
      if (const auto* kept = std::get_if<SharedResident>(&value)) sizes.push_back((*kept)->size);
    }
    if (sizes.empty() && !call.work_size) refuse("without a vector it needs a work size");
    if (!call.work_size) return std::ranges::min(sizes);
    if (*call.work_size > (sizes.empty() ? UINT32_MAX : std::ranges::max(sizes))) {
      refuse(fmt::format("no vector is as long as the work size, {}", *call.work_size));
    }
    return *call.work_size;
  }

  void bind(const KernelParameter& parameter, Call::Value& value) {
    if (parameter.role == ParameterRole::unsupported) {
      refuse(parameter,
             "must be a number, or a global or constant pointer to numbers, with a built-in type "
             "such as uint or double");
    }
    const auto* number = std::get_if<long double>(&value);
    if ((parameter.role == ParameterRole::scalar) != (number != nullptr)) {
      refuse(parameter, number ? "takes a vector, not a number" : "takes a number, not a vector");
    }
    if (number) return bind_scalar(parameter, *number);
    if (auto* kept = std::get_if<SharedResident>(&value)) return bind_resident(parameter, **kept);

    const bool is_blank = std::holds_alternative<Output>(value);
    if (is_blank && parameter.role == ParameterRole::input) refuse(parameter, "is not an output");
    if (is_blank) value = make_vector(parameter.type, launch_.items);
    bind_host(parameter, std::get<HostVector>(value), is_blank);
  }

  void bind_scalar(const KernelParameter& parameter, long double number) {
    HostVector converted = make_vector(parameter.type, 1);
    std::visit(
        [&]<class T>(std::vector<T>& values) {
          using Limits = std::numeric_limits<T>;
          const bool in_range = number >= Limits::lowest() && number <= Limits::max();
          if (Limits::is_integer ? !in_range || number != std::trunc(number)
                                 : !in_range && std::isfinite(number)) {
            refuse(parameter, fmt::format("cannot hold {}", static_cast<double>(number)));
          }
          values[0] = static_cast<T>(number);
        },
        converted);
    gpu::Argument& argument = launch_.arguments.emplace_back(std::uint64_t{0});
    argument.size = bytes_of(converted).size();
    std::ranges::copy(bytes_of(converted), argument.value.begin());
  }

  void check_vector(const KernelParameter& parameter, NumberType type, std::size_t size) const {
    if (type != parameter.type) {
      refuse(parameter, fmt::format("takes a vector of {}, not of {}", gpu::name_of(parameter.type),
                                    gpu::name_of(type)));
    }
    if (size == 0 && launch_.items > 0) refuse(parameter, "is empty");
  }

  void bind_resident(const KernelParameter& parameter, const Resident& vector) {
    check_vector(parameter, vector.type, vector.size);
    if (vector.pool_device && parameter.role == ParameterRole::output) {
      refuse(parameter, "is an output, but a pool's column is read-only; declare it `const`");
    }
    if (vector.pool_device && vector.pool_device.get() != &device_) {
      refuse(parameter, "is a column of another device; open the program on that engine's queue");
    }
    launch_.arguments.emplace_back(vector.load());
  }

  void bind_host(const KernelParameter& parameter, HostVector& vector, bool is_blank) {
    check_vector(parameter, type_of(vector), size_of(vector));
    const gpu::Transfer transfer{device_.allocate<std::byte>(bytes_of(vector).size(), kUserVectors),
                                 bytes_of(vector)};
    launch_.arguments.emplace_back(transfer.buffer);
    // A fill is a launch of its own, which takes longer than uploading a few zeros.
    if (is_blank && transfer.buffer.size() > 16384) {
      device_.fill_bytes(transfer.buffer, 0);
    } else {
      launch_.uploads.push_back(transfer);
    }
    if (parameter.role == ParameterRole::output) {
      launch_.downloads.push_back(transfer);
      outputs_.push_back(&vector);
    }
  }

  gpu::Device& device_;
  const KernelDescription& kernel_;
  gpu::UserLaunch launch_;
  std::vector<HostVector*> outputs_;
};

}  // namespace

std::vector<HostVector> run_call(gpu::UserProgram& program, Call& call) {
  const Binder binder(program.device(), find_description(program, call.kernel), call);
  if (binder.launch().items > 0) program.run(call.kernel, binder.launch());
  std::vector<HostVector> outputs;
  for (HostVector* output : binder.outputs()) outputs.push_back(std::move(*output));
  return outputs;
}

}  // namespace sheaf::detail
