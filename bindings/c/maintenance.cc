// The calls of sheaf/c/store.h that work on folders.

#include "sheaf/maintenance.h"

#include <cstring>
#include <fstream>

#include "convert.h"

using namespace sheaf;
using namespace sheaf::c;

namespace {

[[noreturn]] void fail_on_file(const char* action, const char* file) {
  const int cause = errno;
  throw Error(cause == ENOENT   ? ErrorCode::not_found
              : cause == EEXIST ? ErrorCode::conflict
              : cause == ENOSPC ? ErrorCode::disk_full
                                : ErrorCode::io,
              std::string("cannot ") + action + " " + file + ": " + std::strerror(cause));
}

}  // namespace

int sheaf_is_store(const char* path) {
  bool answer = false;
  guarded([&] { answer = is_store(required_text(path, "path")); });
  return answer;
}

sheaf_status sheaf_verify(const char* path, const sheaf_observer* observer, sheaf_info* info) {
  return give_report(info,
                     [&] { return verify(required_text(path, "path"), from_c(observer)).info; });
}

sheaf_status sheaf_snapshot(const char* path, const char* target, int how,
                            const sheaf_observer* observer, sheaf_info* info) {
  return give_report(info, [&] {
    return snapshot(
        required_text(path, "path"), required_text(target, "target"),
        snapshot_options(how & SHEAF_SNAPSHOT_COPY, observer, how & SHEAF_SNAPSHOT_LINK));
  });
}

sheaf_status sheaf_salvage(const char* path, const char* target, const sheaf_observer* observer,
                           sheaf_info* info) {
  return give_report(info, [&] {
    return salvage(required_text(path, "path"), required_text(target, "target"), from_c(observer));
  });
}

sheaf_status sheaf_dump(const char* path, const char* file, const sheaf_observer* observer) {
  return guarded([&] {
    // A stream cannot refuse a file that exists.
    std::FILE* created = std::fopen(required_text(file, "file"), "wbx");
    if (created == nullptr || std::fclose(created) != 0) fail_on_file("create", file);
    try {
      std::ofstream out(file, std::ios::binary);
      dump(required_text(path, "path"), out, from_c(observer));
      out.close();
      if (!out) fail_on_file("write", file);
    } catch (...) {
      std::remove(file);
      throw;
    }
  });
}

sheaf_status sheaf_restore(const char* file, const char* target, const sheaf_observer* observer,
                           sheaf_info* info) {
  return give_report(info, [&] {
    std::ifstream in(required_text(file, "file"), std::ios::binary);
    if (!in) fail_on_file("read", file);
    return restore(in, required_text(target, "target"), from_c(observer));
  });
}
