#include "boundary.h"

#include <system_error>

#include "sheaf/version.h"

namespace sheaf::c {
namespace {

static_assert(SHEAF_FORKED == static_cast<int>(ErrorCode::forked));

thread_local std::string last_message;

sheaf_status failed(sheaf_status status, const char* message) noexcept {
  try {
    last_message = message;
  } catch (const std::bad_alloc&) {
    last_message.clear();
  }
  return status;
}

}  // namespace

sheaf_status current_status() noexcept {
  constexpr const char* kNoMemory = "the host has too little memory for this call; check its sizes";
  try {
    throw;
  } catch (const Error& error) {
    return failed(static_cast<sheaf_status>(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return failed(SHEAF_OUT_OF_MEMORY, kNoMemory);
  } catch (const std::length_error&) {
    return failed(SHEAF_OUT_OF_MEMORY, kNoMemory);
  } catch (const std::system_error& error) {
    return failed(SHEAF_IO, error.what());
  } catch (const std::exception& error) {
    return failed(SHEAF_UNEXPECTED, error.what());
  } catch (...) {
    return failed(SHEAF_UNEXPECTED, "a callback threw an exception");
  }
}

void refuse(const char* name, const std::string& problem) {
  throw Error(ErrorCode::invalid_argument, std::string(name) + " " + problem);
}

void stop_if(int asked) {
  if (asked != 0) throw Error(ErrorCode::cancelled, "a callback asked to stop");
}

std::vector<std::string> texts_of(const char* const* texts, std::size_t count, const char* name) {
  std::vector<std::string> copies;
  for (const char* text : array_of(texts, count, name)) {
    if (text == nullptr) refuse(name, "holds a null pointer");
    copies.emplace_back(text);
  }
  return copies;
}

}  // namespace sheaf::c

const char* sheaf_last_error() { return sheaf::c::last_message.c_str(); }
const char* sheaf_version() { return sheaf::version(); }

void sheaf_free(void* object) {
  if (object == nullptr) return;
  void* slot = static_cast<std::byte*>(object) - sheaf::c::kOwnerOffset;
  delete *static_cast<sheaf::c::Owned**>(slot);
}
