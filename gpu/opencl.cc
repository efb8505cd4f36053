#include "gpu/opencl.h"

#include "base/fail.h"
#include "base/process.h"
#include "base/say.h"
#include "gpu/device.h"

namespace sheaf::gpu {

void check(cl_int status, std::string_view what) {
  if (status == CL_SUCCESS) return;
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY) {
    fail(ErrorCode::out_of_memory,
         "the device ran out of memory while {}; if other programs use it too, set {} to what is "
         "free",
         what, say::option("device_memory"));
  }
  fail(ErrorCode::device_failure,
       "OpenCL failed with status {} while {}. The fault is in the driver, the device or SheafDB, "
       "and the same work is likely to meet it again; choose another device with {}, or lower {}, "
       "which makes the buffers smaller",
       status, what, say::option("device"), say::option("device_memory"));
}

bool forked() {
  // OpenCL's own state belongs to the process, so this must too.
  static const pid_t first_user = this_process();
  return this_process() != first_user;
}

void check_not_forked() {
  if (forked()) {
    fail(ErrorCode::forked,
         "OpenCL was started before this process was forked, and cannot run here; fork first, or "
         "start a new program");
  }
}

}  // namespace sheaf::gpu
