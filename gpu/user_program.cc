#include "gpu/user_program.h"

#include <algorithm>
#include <sstream>

#include "base/fail.h"
#include "gpu/device_parts.h"

namespace sheaf::gpu {
namespace {

constexpr std::array<std::string_view, 10> kTypeNames = {
    "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"};

void require_extension(const Device& device, const UserSource& source, const char* extension,
                       const char* language) {
  const auto extensions = device.parts().queue->device().getInfo<CL_DEVICE_EXTENSIONS>();
  if (extensions.find(extension) != std::string::npos) return;
  fail(ErrorCode::compile,
       "{} is {}, which {} does not take (it lacks {}); give the kernel as OpenCL C in a .cl file, "
       "or choose another device",
       source.file.string(), language, device.info().name, extension);
}

cl::Program from_spir_v(const Queue& queue, const UserSource& source) {
  const cl::Platform platform(queue.device().getInfo<CL_DEVICE_PLATFORM>());
  const auto create = reinterpret_cast<clCreateProgramWithILKHR_fn>(
      clGetExtensionFunctionAddressForPlatform(platform(), "clCreateProgramWithILKHR"));
  cl_int status = create == nullptr ? CL_INVALID_OPERATION : CL_SUCCESS;
  check(status, "looking for the driver's SPIR-V reader");
  cl::Program program(create(queue.context()(), source.text.data(), source.text.size(), &status));
  if (status == CL_INVALID_VALUE) {
    fail(ErrorCode::compile, "{} is not SPIR-V that this device reads; compile it again",
         source.file.string());
  }
  check(status, "reading SPIR-V");
  return program;
}

// A line for each kernel, then one for each of its parameters: a tab, the name, the address space,
// the qualifiers and the type. A driver tells these only of a program fresh from source.
std::string note_signatures(const cl::Program& built, const UserSource& source) {
  std::vector<cl::Kernel> kernels;
  if (cl::Program(built).createKernels(&kernels) != CL_SUCCESS || kernels.empty()) {
    fail(ErrorCode::compile, "{} defines no kernel; declare a function as `kernel void`",
         source.file.string());
  }
  std::string notes;
  for (const cl::Kernel& kernel : kernels) {
    notes += kernel.getInfo<CL_KERNEL_FUNCTION_NAME>() + '\n';
    for (cl_uint i = 0; i < kernel.getInfo<CL_KERNEL_NUM_ARGS>(); ++i) {
      cl_int status = CL_SUCCESS;
      const std::string type = kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(i, &status);
      if (status != CL_SUCCESS) {
        fail(ErrorCode::compile,
             "the driver cannot describe the kernels of {}, so calls could not be checked; give "
             "them as OpenCL C in a .cl file",
             source.file.string());
      }
      const std::string name = kernel.getArgInfo<CL_KERNEL_ARG_NAME>(i);
      notes += fmt::format("\t{} {} {} {}\n", name.empty() ? "_" : name,
                           kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(i),
                           kernel.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(i), type);
    }
  }
  return notes;
}

KernelParameter parameter_of(const std::string& note) {
  KernelParameter parameter;
  cl_kernel_arg_address_qualifier space = 0;
  cl_kernel_arg_type_qualifier qualifiers = 0;
  std::istringstream fields(note);
  std::getline(fields >> parameter.name >> space >> qualifiers >> std::ws, parameter.declared_type);

  std::string element = parameter.declared_type;
  const bool is_pointer = element.ends_with('*');
  if (is_pointer) element.pop_back();
  if (element.starts_with("unsigned ")) element.erase(1, sizeof "unsigned" - 1);
  const auto known = std::ranges::find(kTypeNames, element);
  if (known == kTypeNames.end() || space == CL_KERNEL_ARG_ADDRESS_LOCAL) return parameter;

  const bool is_const =
      space == CL_KERNEL_ARG_ADDRESS_CONSTANT || (qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0;
  parameter.type = static_cast<NumberType>(known - kTypeNames.begin());
  parameter.role = !is_pointer ? ParameterRole::scalar
                   : is_const  ? ParameterRole::input
                               : ParameterRole::output;
  return parameter;
}

std::vector<KernelDescription> descriptions_of(const std::string& notes) {
  std::vector<KernelDescription> kernels;
  std::istringstream lines(notes);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('\t')) {
      kernels.back().parameters.push_back(parameter_of(line));
    } else {
      kernels.push_back({line});
    }
  }
  std::ranges::sort(kernels, {}, &KernelDescription::name);
  return kernels;
}

BuiltProgram build_user_program(const Device& device, const UserSource& source) {
  const std::string name = source.file.string();
  ProgramSource input{.name = name, .text = source.text};
  std::string options = "-cl-kernel-arg-info";
  if (source.language == Language::spir_v) {
    require_extension(device, source, "cl_khr_il_program", "SPIR-V");
    input.create = [&] { return from_spir_v(*device.parts().queue, source); };
  } else if (source.language == Language::cpp_for_opencl) {
    require_extension(device, source, "cl_ext_cxx_for_opencl", "C++ for OpenCL");
    options += " -cl-std=CLC++";
  } else {
    options += " -cl-std=CL1.2";
  }
  if (source.text.find("#include") != std::string::npos) {
    const std::string folder = std::filesystem::absolute(source.file).parent_path().string();
    // Some drivers take quotes literally, so they are there only where needed.
    options += folder.find(' ') == std::string::npos ? " -I " + folder : " -I \"" + folder + '"';
    input.self_contained = false;
  }
  input.options = options;
  return device.parts().cache.build(
      input, [&](const cl::Program& built) { return note_signatures(built, source); });
}

}  // namespace

struct UserProgram::Handles {
  struct Kernel {
    cl::Kernel kernel;
    std::size_t group_size;  // What reqd_work_group_size asks for, or 0.
  };

  const Kernel& find(const Queue& queue, const std::string& name) {
    if (const auto known = kernels.find(name); known != kernels.end()) return known->second;
    cl_int status = CL_SUCCESS;
    const cl::Kernel kernel(program, name.c_str(), &status);
    check(status, "finding a kernel");
    const auto group = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(queue.device());
    return kernels.emplace(name, Kernel{kernel, group[0]}).first->second;
  }

  cl::Program program;
  std::map<std::string, Kernel> kernels;
};

UserProgram::UserProgram(std::shared_ptr<Device> device, const UserSource& source)
    : device_(std::move(device)), handles_(std::make_unique<Handles>()) {
  const BuiltProgram built = build_user_program(*device_, source);
  handles_->program = built.program;
  kernels_ = descriptions_of(built.notes);
}

UserProgram::~UserProgram() = default;

// Waiting is most of a small call's cost, so it waits once, at the end.
void UserProgram::run(const std::string& kernel, const UserLaunch& launch) {
  Device::Parts& parts = device_->parts();
  const cl::CommandQueue& commands = parts.queue->commands();
  auto [handle, group_size] = handles_->find(*parts.queue, kernel);
  if (group_size != 0 && launch.items % group_size != 0) {
    fail(ErrorCode::invalid_argument, "{} needs a work size that is a multiple of {}, not {}",
         kernel, group_size, launch.items);
  }
  try {
    for (const auto& [buffer, host] : launch.uploads) {
      check(commands.enqueueWriteBuffer(buffer.block()->buffer, CL_FALSE, 0, host.size(),
                                        host.data()),
            "uploading");
    }
    parts.enqueue(handle, kernel, launch.items, group_size, launch.arguments);
    for (const auto& [buffer, host] : launch.downloads) {
      check(
          commands.enqueueReadBuffer(buffer.block()->buffer, CL_FALSE, 0, host.size(), host.data()),
          "downloading");
    }
    device_->finish();
  } catch (...) {
    parts.queue->drain();  // The transfers must not outlive their host memory.
    throw;
  }
}

std::string_view name_of(NumberType type) { return kTypeNames.at(static_cast<std::size_t>(type)); }

}  // namespace sheaf::gpu
