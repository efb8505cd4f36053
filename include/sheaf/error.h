#pragma once

#include <stdexcept>
#include <string>

#include "sheaf/export.h"

namespace sheaf {

// The numbers are the C API's status codes, and never change.
enum class ErrorCode : int {
  invalid_argument = 1,  // The call is wrong: an unknown id, a negative count, sizes that differ.
  not_found = 2,         // A file, a store or a query word is not there.
  bad_input = 3,         // A file's content is not what it should be.
  conflict = 4,          // The request contradicts what the store has fixed or already holds.
  not_ready = 5,         // A stage needs another to run first.
  not_a_store = 6,       // The folder holds something else.
  newer_format = 7,      // A later release wrote the store.
  damaged = 8,           // The store fails a check.
  locked = 9,            // Another writer has the store open.
  io = 10,               // The file system failed.
  disk_full = 11,
  no_device = 12,       // No usable OpenCL device matches.
  out_of_memory = 13,   // The call does not fit the device's memory.
  device_failure = 14,  // OpenCL failed.
  compile = 15,         // A program did not build. The message carries the build log.
  cancelled = 16,       // The progress callback asked to stop.
  closed = 17,
  forked = 18,  // The device was started in another process.
};

// What the library throws. The message names the cause and the way out.
class SHEAF_API Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ErrorCode code() const noexcept { return code_; }

 private:
  ErrorCode code_;
};

}  // namespace sheaf
