// Opening users' programs, and submitting calls to them.

#include <cerrno>
#include <fstream>
#include <sstream>

#include "base/fail.h"
#include "engine/user_kernels/call.h"

namespace sheaf {
namespace detail {

struct ProgramState {
  std::shared_future<std::unique_ptr<gpu::UserProgram>> built;
};

struct CallState {
  std::shared_ptr<QueueState> queue;
  TaskQueue::Ticket ticket;
  std::shared_ptr<Outcome> outcome;
};

}  // namespace detail

namespace {

using detail::Call;

struct ProgramUrl {
  std::string device{};
  std::filesystem::path file{};
};

ProgramUrl parse_program_url(std::string_view url) {
  constexpr std::string_view kScheme = "opencl://";
  if (url.find("://") == std::string_view::npos) return {"", url};
  const std::size_t slash = url.find('/', kScheme.size());
  if (!url.starts_with(kScheme) || slash == std::string_view::npos) {
    fail(ErrorCode::invalid_argument,
         "'{}' is not a program's URL; write opencl://PLATFORM:DEVICE/path/file.cl", url);
  }
  const std::string_view device = url.substr(kScheme.size(), slash - kScheme.size());
  const std::string_view path = url.substr(slash);
  return {std::string(device == ":" ? "" : device), path.substr(path.starts_with("/./") ? 1 : 0)};
}

gpu::UserSource read_user_source(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) {
    fail(ErrorCode::not_found, "there is no program file '{}'; check the path", file.string());
  }
  const std::ifstream in(file, std::ios::binary);
  if (!in) fail(ErrorCode::io, "cannot read {}: {}", file.string(), std::strerror(errno));
  std::ostringstream content;
  content << in.rdbuf();

  gpu::UserSource source{file, content.str()};
  if (file.extension() == ".spv") source.language = gpu::Language::spir_v;
  if (file.extension() == ".clcpp") source.language = gpu::Language::cpp_for_opencl;
  if (source.text.starts_with("\xEF\xBB\xBF")) source.text.erase(0, 3);
  if (source.text.empty()) fail(ErrorCode::compile, "{} is empty", file.string());
  return source;
}

void check_named_device(const DeviceInfo& device, const std::string& selector) {
  if (gpu::matches(device, selector)) return;
  fail(ErrorCode::conflict, "the URL names the device '{}', but the queue is on {}:{}", selector,
       device.platform, device.name);
}

void run_and_record(const detail::ProgramState& program, Call& call, bool has_foreign_vector,
                    const std::shared_ptr<detail::Outcome>& outcome) noexcept {
  try {
    if (has_foreign_vector) {
      fail(ErrorCode::invalid_argument,
           "a vector for {} belongs to another queue; make it with this program's", call.kernel);
    }
    outcome->outputs = detail::run_call(*program.built.get(), call);
  } catch (...) {
    outcome->failure = std::current_exception();
    for (const Call::Value& value : call.values) {
      const auto* vector = std::get_if<std::shared_ptr<detail::Resident>>(&value);
      if (vector == nullptr || (*vector)->pool_device) continue;
      auto& failed_call = (*vector)->failed_call;
      if (!failed_call || failed_call->reported) failed_call = outcome;
    }
  }
}

}  // namespace

Program::Program(KernelQueue queue, std::shared_ptr<detail::ProgramState> state)
    : queue_(std::move(queue)), state_(std::move(state)) {}

Program Program::open(std::string_view url) {
  return open(url, KernelQueue::open(parse_program_url(url).device));
}

Program Program::open(std::string_view url, const KernelQueue& queue) {
  const ProgramUrl parsed = parse_program_url(url);
  const auto state = detail::make_for_this_process<detail::ProgramState>();
  const auto build = [](const detail::StartingDevice& device, const std::string& selector,
                        const gpu::UserSource& source) {
    check_named_device(device.get()->info(), selector);
    return std::make_unique<gpu::UserProgram>(device.get(), source);
  };
  state->built = std::async(std::launch::async, build, queue.state_->device(), parsed.device,
                            read_user_source(parsed.file));
  return {queue, state};
}

KernelQueue Program::queue() const { return queue_; }

const std::vector<KernelDescription>& Program::kernels() const {
  detail::refuse_after_fork();
  return state_->built.get()->kernels();
}

KernelFuture Program::submit(std::string_view kernel, std::vector<KernelArgument> arguments,
                             std::optional<std::size_t> work_size) const {
  const std::shared_ptr<detail::QueueState>& queue = queue_.state_;
  Call call{std::string(kernel), {}, work_size};
  bool has_foreign_vector = false;
  const auto take = [&]<class T>(T& argument) {
    if constexpr (std::is_arithmetic_v<T>) {
      call.values.emplace_back(static_cast<long double>(argument));
    } else if constexpr (!std::is_same_v<T, DeviceVector>) {
      call.values.emplace_back(std::move(argument));
    } else if (argument.state_->queue && argument.state_->queue != queue) {
      has_foreign_vector = true;
    } else {
      call.values.emplace_back(argument.state_->resident);
    }
  };
  for (KernelArgument& argument : arguments) std::visit(take, argument);

  const auto outcome = std::make_shared<detail::Outcome>();
  const auto ticket = queue->tasks().post(
      [program = state_, call = std::move(call), has_foreign_vector, outcome]() mutable {
        run_and_record(*program, call, has_foreign_vector, outcome);
      });
  return KernelFuture(
      std::make_shared<detail::CallState>(detail::CallState{queue, ticket, outcome}));
}

KernelFuture::KernelFuture(std::shared_ptr<detail::CallState> state) : state_(std::move(state)) {}

bool KernelFuture::ready() const { return !state_ || state_->queue->tasks().done(state_->ticket); }

std::vector<HostVector> KernelFuture::get() {
  if (!state_ || state_->outcome->taken.exchange(true)) {
    fail(ErrorCode::not_ready,
         "no call is pending: a future can be read once; submit a call first");
  }
  state_->queue->tasks().wait(state_->ticket);
  detail::Outcome& outcome = *state_->outcome;
  outcome.reported = true;
  if (outcome.failure) std::rethrow_exception(outcome.failure);
  return std::move(outcome.outputs);
}

}  // namespace sheaf
