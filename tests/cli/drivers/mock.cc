// An OpenCL driver that offers the made-up GPUs which $MOCK_GPUS names. None can build a program.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace {

// The loader expects every object to begin with this.
const cl_icd_dispatch* functions();

struct Gpu {
  const cl_icd_dispatch* dispatch = functions();
  const char* name = "";
  cl_bool shares_host_memory = CL_FALSE;
  cl_uint compute_units = 14;
  cl_ulong memory = cl_ulong{4} << 30;
  const char* language = "OpenCL C 1.2 ";
  const char* extensions = "cl_khr_fp64 cl_khr_int64_base_atomics";
  bool busy = false;
};

std::array gpus = {
    Gpu{.name = "Integrated",
        .shares_host_memory = CL_TRUE,
        .compute_units = 96,
        .memory = cl_ulong{32} << 30},
    Gpu{.name = "Discrete"},
    Gpu{.name = "Larger", .compute_units = 10, .memory = cl_ulong{8} << 30},
    Gpu{.name = "Clover", .language = "OpenCL C 1.1 "},
    Gpu{.name = "Single", .extensions = "cl_khr_int64_base_atomics"},
    Gpu{.name = "Narrow", .extensions = "cl_khr_fp64"},
    Gpu{.name = "Busy", .busy = true},
};

// Stands for the platform, and for any context, queue or program.
template <class Handle>
Handle object() {
  static const cl_icd_dispatch* dispatch = functions();
  return reinterpret_cast<Handle>(&dispatch);
}

template <class Handle>
Handle created(cl_int* status, cl_int outcome = CL_SUCCESS) {
  if (status != nullptr) *status = outcome;
  return outcome == CL_SUCCESS ? object<Handle>() : nullptr;
}

struct Answer {
  void* place;
  std::size_t* size;

  cl_int bytes(const void* value, std::size_t count) const {
    if (place != nullptr) std::memcpy(place, value, count);
    if (size != nullptr) *size = count;
    return CL_SUCCESS;
  }
  cl_int text(const char* value) const { return bytes(value, std::strlen(value) + 1); }
  cl_int number(auto value) const { return bytes(&value, sizeof value); }
};

cl_int list_platforms(cl_uint /*room*/, cl_platform_id* platforms, cl_uint* count) {
  if (platforms != nullptr) *platforms = object<cl_platform_id>();
  if (count != nullptr) *count = 1;
  return CL_SUCCESS;
}

cl_int platform_info(cl_platform_id /*platform*/, cl_platform_info what, std::size_t /*room*/,
                     void* place, std::size_t* size) {
  if (what == CL_PLATFORM_VERSION) return Answer{place, size}.text("OpenCL 1.2 ");
  return Answer{place, size}.text(what == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd" : "Mock");
}

cl_int list_devices(cl_platform_id /*platform*/, cl_device_type /*type*/, cl_uint /*room*/,
                    cl_device_id* devices, cl_uint* count) {
  const char* names = std::getenv("MOCK_GPUS");
  cl_uint found = 0;
  for (Gpu& gpu : gpus) {
    if (names == nullptr || std::strstr(names, gpu.name) == nullptr) continue;
    if (devices != nullptr) devices[found] = reinterpret_cast<cl_device_id>(&gpu);
    ++found;
  }
  if (count != nullptr) *count = found;
  return found > 0 ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

cl_int device_info(cl_device_id device, cl_device_info what, std::size_t /*room*/, void* place,
                   std::size_t* size) {
  const Gpu& gpu = *reinterpret_cast<const Gpu*>(device);
  const Answer answer{place, size};
  if (what == CL_DEVICE_TYPE) return answer.number(cl_device_type{CL_DEVICE_TYPE_GPU});
  if (what == CL_DEVICE_NAME) return answer.text(gpu.name);
  if (what == CL_DEVICE_HOST_UNIFIED_MEMORY) return answer.number(gpu.shares_host_memory);
  if (what == CL_DEVICE_MAX_COMPUTE_UNITS) return answer.number(gpu.compute_units);
  if (what == CL_DEVICE_GLOBAL_MEM_SIZE) return answer.number(gpu.memory);
  if (what == CL_DEVICE_MAX_MEM_ALLOC_SIZE) return answer.number(gpu.memory / 4);
  if (what == CL_DEVICE_OPENCL_C_VERSION) return answer.text(gpu.language);
  if (what == CL_DEVICE_EXTENSIONS) return answer.text(gpu.extensions);
  if (what == CL_DEVICE_VERSION || what == CL_DRIVER_VERSION) return answer.text("OpenCL 1.2 ");
  return CL_INVALID_VALUE;
}

const cl_icd_dispatch* functions() {
  static const cl_icd_dispatch table = [] {
    const auto succeed = [](auto...) -> cl_int { return CL_SUCCESS; };
    const auto refuse = [](auto...) -> cl_int { return CL_INVALID_VALUE; };
    cl_icd_dispatch mock{};
    mock.clGetPlatformInfo = platform_info;
    mock.clGetDeviceIDs = list_devices;
    mock.clGetDeviceInfo = device_info;
    mock.clCreateContext = [](auto, auto, const cl_device_id* device, auto, auto, cl_int* status) {
      const bool busy = reinterpret_cast<const Gpu*>(*device)->busy;
      return created<cl_context>(status, busy ? CL_DEVICE_NOT_AVAILABLE : CL_SUCCESS);
    };
    mock.clCreateCommandQueue = [](auto, auto, auto, cl_int* status) {
      return created<cl_command_queue>(status);
    };
    mock.clCreateProgramWithSource = [](auto, auto, auto, auto, cl_int* status) {
      return created<cl_program>(status);
    };
    mock.clBuildProgram = [](auto...) -> cl_int { return CL_BUILD_PROGRAM_FAILURE; };
    mock.clGetProgramInfo = refuse;
    mock.clGetProgramBuildInfo = refuse;
    mock.clRetainDevice = mock.clReleaseDevice = succeed;
    mock.clRetainContext = mock.clReleaseContext = succeed;
    mock.clRetainCommandQueue = mock.clReleaseCommandQueue = mock.clFinish = succeed;
    mock.clRetainProgram = mock.clReleaseProgram = succeed;
    return mock;
  }();
  return &table;
}

}  // namespace

[[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(const char* name) {
  const std::string_view wanted = name;
  if (wanted == "clIcdGetPlatformIDsKHR") return reinterpret_cast<void*>(list_platforms);
  return wanted == "clGetPlatformInfo" ? reinterpret_cast<void*>(platform_info) : nullptr;
}
