#include "gpu/host_memory.h"

#include <sys/mman.h>

#include <memory>

namespace sheaf::gpu {
namespace {

class Mapping {
 public:
  explicit Mapping(std::size_t bytes)
      : bytes_(bytes),
        start_(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    if (start_ != MAP_FAILED) madvise(start_, bytes, MADV_HUGEPAGE);
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() {
    if (start_ != MAP_FAILED) munmap(start_, bytes_);
  }

  // Null if there is no memory.
  void* aligned_for(std::size_t bytes) const {
    void* start = start_;
    std::size_t space = bytes_;
    return start_ == MAP_FAILED ? nullptr : std::align(kHugePage, bytes, start, space);
  }

 private:
  std::size_t bytes_;
  void* start_;
};

}  // namespace

cl::Buffer huge_page_buffer(const cl::Context& context, std::size_t bytes, cl_int& status) {
  auto mapping = std::make_unique<Mapping>(bytes + kHugePage);
  void* start = mapping->aligned_for(bytes);
  status = CL_OUT_OF_HOST_MEMORY;
  if (start == nullptr) return {};
  cl::Buffer buffer(context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, start, &status);
  if (status != CL_SUCCESS) return {};
  // Queued work may use the buffer after its last handle has gone.
  status = buffer.setDestructorCallback(
      [](cl_mem, void* held) { delete static_cast<Mapping*>(held); }, mapping.get());
  if (status == CL_SUCCESS) std::ignore = mapping.release();
  return buffer;
}

}  // namespace sheaf::gpu
