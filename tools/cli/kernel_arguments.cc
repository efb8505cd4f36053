#include "cli/kernel_arguments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "cli/syntax.h"

namespace sheaf::cli {
namespace {

constexpr std::string_view kZeros = "_";

// One value for each parameter, but for a last integer that the work size fills.
using Matching = std::vector<std::string_view>;

template <class T>
using Widened =
    std::conditional_t<std::is_floating_point_v<T>, double,
                       std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>;

std::optional<Matching> match(std::span<const KernelParameter> parameters,
                              std::span<const std::string> values, bool with_outputs) {
  Matching matching;
  auto value = values.begin();
  for (const KernelParameter& parameter : parameters) {
    const bool is_scalar = parameter.role == ParameterRole::scalar;
    if (parameter.role == ParameterRole::output && !with_outputs) {
      matching.push_back(kZeros);
    } else if (value == values.end()) {
      const bool is_size = is_scalar && parameter.type < NumberType::f32;
      if (!is_size || &parameter != &parameters.back()) return std::nullopt;
    } else if (is_scalar && value->find(',') != std::string::npos) {
      return std::nullopt;
    } else {
      matching.push_back(*value++);
    }
  }
  return value == values.end() ? std::optional(matching) : std::nullopt;
}

template <class T>
void read_numbers(std::string_view list, const KernelParameter& parameter,
                  std::vector<T>& numbers) {
  for (std::size_t begin = 0, end = 0; end < list.size(); begin = end + 1) {
    end = std::min(list.find(',', begin), list.size());
    std::string_view text = list.substr(begin, end - begin);
    while (text.starts_with(' ')) text.remove_prefix(1);
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), numbers.emplace_back());
    if (error != std::errc{} || stop != text.end()) {
      fail_usage(fmt::format("'{}' is not a number that fits {} {}", text, parameter.declared_type,
                             parameter.name));
    }
  }
}

KernelArgument argument_for(const KernelParameter& parameter, std::string_view value) {
  if (parameter.role == ParameterRole::output && value == kZeros) return sheaf::Output{};
  if (value.empty()) fail_usage(fmt::format("the value for {} is empty", parameter.name));
  HostVector vector = make_vector(parameter.type, 0);
  std::visit([&](auto& numbers) { read_numbers(value, parameter, numbers); }, vector);
  if (parameter.role != ParameterRole::scalar) return vector;
  return std::visit(
      []<class T>(const std::vector<T>& numbers) { return KernelArgument(Widened<T>{numbers[0]}); },
      vector);
}

[[noreturn]] void fail_to_match(const KernelDescription& kernel) {
  std::string wanted;
  for (const KernelParameter& parameter : kernel.parameters) {
    wanted +=
        fmt::format("{}{} {}{}", wanted.empty() ? "" : ", ", parameter.declared_type,
                    parameter.name, parameter.role == ParameterRole::output ? " (output)" : "");
  }
  fail_usage(fmt::format("the values do not fit {}({})", kernel.name, wanted));
}

}  // namespace

std::vector<KernelArgument> arguments_for(const KernelDescription& kernel,
                                          std::span<const std::string> values) {
  const auto& parameters = kernel.parameters;
  // Such a kernel takes no call, and the library says why.
  if (std::ranges::count(parameters, ParameterRole::unsupported, &KernelParameter::role) > 0) {
    return {};
  }
  const bool has_zeros = std::ranges::count(values, kZeros) > 0;
  std::optional<Matching> matching = match(parameters, values, has_zeros);
  if (!matching) matching = match(parameters, values, true);
  if (!matching) fail_to_match(kernel);
  std::vector<KernelArgument> arguments;
  for (std::size_t i = 0; i < matching->size(); ++i) {
    arguments.push_back(argument_for(parameters[i], (*matching)[i]));
  }
  return arguments;
}

std::string with_commas(const HostVector& vector) {
  return std::visit([](const auto& all) { return fmt::to_string(fmt::join(all, ",")); }, vector);
}

Json json_of(const HostVector& vector) {
  return std::visit([](const auto& numbers) { return Json(numbers); }, vector);
}

}  // namespace sheaf::cli
