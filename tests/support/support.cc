#include "tests/support/support.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace sheaf::test {

TempDir::TempDir() {
  std::string name = std::filesystem::temp_directory_path() / "sheaf-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  path_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempDir::write(std::string_view name, std::string_view bytes) const {
  auto file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream in(path, std::ios::binary);
  if (!in) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << in.rdbuf();
  return bytes.str();
}

std::optional<std::filesystem::path> reference_data(std::string_view name) {
  const char* folder = std::getenv("SHEAF_DATA");
  auto path = std::filesystem::path(folder ? folder : SHEAF_SOURCE_DIR "/../shared/data") / name;
  if (!std::filesystem::exists(path)) return std::nullopt;
  return path;
}

bool long_mode() { return std::getenv("SHEAF_LONG_TESTS") != nullptr; }

bool simulated_device() { return std::getenv("OCLGRIND_DATA_RACES") != nullptr; }

::testing::AssertionResult throws(ErrorCode code, std::string_view part,
                                  const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    if (error.code() == code && std::string_view(error.what()).find(part) != std::string::npos) {
      return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure()
           << "threw code " << static_cast<int>(error.code()) << ": " << error.what();
  }
  return ::testing::AssertionFailure() << "did not throw";
}

}  // namespace sheaf::test
