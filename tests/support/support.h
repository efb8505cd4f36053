// What every test suite uses.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "sheaf/error.h"

namespace sheaf::test {

// A new folder, removed with its content at the end of the scope.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  // Writes a file in the folder and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);

// A file among the reference data, which the repository does not hold: under $SHEAF_DATA, or else
// ../shared/data. A test skips where it is absent.
std::optional<std::filesystem::path> reference_data(std::string_view name);

// Whether $SHEAF_LONG_TESTS asks for more seeds and larger sizes.
bool long_mode();

// Whether Oclgrind runs the kernels, some thousand times slower than a real device.
bool simulated_device();

// Whether `call` throws an Error with this code whose message contains `part`.
::testing::AssertionResult throws(ErrorCode code, std::string_view part,
                                  const std::function<void()>& call);

}  // namespace sheaf::test
