#include "gpu/program_cache.h"

#include <unistd.h>
#include <xxhash.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "base/environment.h"
#include "base/fail.h"

namespace sheaf::gpu {
namespace {

namespace fs = std::filesystem;

// An entry is this header, the notes, and the binary.
struct EntryHeader {
  std::uint64_t checksum;  // Of all that follows it. A cut binary would crash some drivers.
  std::uint64_t notes_size;
};

std::uint64_t entry_checksum(std::string_view entry) {
  entry.remove_prefix(sizeof(EntryHeader::checksum));
  return XXH3_64bits(entry.data(), entry.size());
}

// Empty for no cache, which an empty SHEAF_CACHE_DIR asks for.
fs::path cache_folder() {
  if (const char* folder = std::getenv("SHEAF_CACHE_DIR")) return folder;
  if (const auto folder = folder_named_by("XDG_CACHE_HOME")) return *folder / "sheaf";
  if (const auto home = folder_named_by("HOME")) return *home / ".cache" / "sheaf";
  return {};
}

void save_entry(const fs::path& path, const BuiltProgram& built, bool with_binary) {
  cl::Program::Binaries binaries(1);
  if (with_binary) binaries = built.program.getInfo<CL_PROGRAM_BINARIES>();
  if (binaries.empty()) return;
  EntryHeader header{0, built.notes.size()};
  std::string entry = std::string(sizeof header, '\0') + built.notes;
  entry.append(binaries[0].begin(), binaries[0].end());
  std::memcpy(entry.data(), &header, sizeof header);
  header.checksum = entry_checksum(entry);
  std::memcpy(entry.data(), &header, sizeof header);

  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  const fs::path draft = fmt::format("{}.{}", path.string(), gettid());
  if ((std::ofstream(draft, std::ios::binary) << entry).flush()) fs::rename(draft, path, ignored);
  fs::remove(draft, ignored);
}

}  // namespace

ProgramCache::ProgramCache(std::shared_ptr<Queue> queue)
    : queue_(std::move(queue)), folder_(cache_folder()) {}

BuiltProgram ProgramCache::build(const ProgramSource& source, const Annotate& annotate) const {
  check_not_forked();
  const Profiler::Step step(queue_->profiler(), "program load");
  const fs::path entry = entry_for(source);
  if (auto cached = load(entry, std::string(source.options))) return std::move(*cached);

  if (source.before_compiling) source.before_compiling();
  BuiltProgram built{compile(source)};
  if (annotate) built.notes = annotate(built.program);
  std::error_code unreadable;
  if (!entry.empty())
    save_entry(entry, built, !source.puts_off_binary || exists(entry, unreadable));
  return built;
}

cl::Program ProgramCache::build_to_keep(const ProgramSource& source) const {
  return queue_->shared().program(
      fmt::format("{} {} {}", source.name, source.options, folder_.string()),
      [&] { return build(source).program; });
}

fs::path ProgramCache::entry_for(const ProgramSource& source) const {
  if (folder_.empty() || !source.self_contained) return {};
  const cl::Device& device = queue_->device();
  const std::string key = fmt::format(
      "{}\n{}\n{}\n{}\n{}", device.getInfo<CL_DEVICE_NAME>(), device.getInfo<CL_DEVICE_VERSION>(),
      device.getInfo<CL_DRIVER_VERSION>(), source.options, source.text);
  const XXH128_hash_t hash = XXH3_128bits(key.data(), key.size());
  return folder_ / fmt::format("{:016x}{:016x}.bin", hash.high64, hash.low64);
}

std::optional<BuiltProgram> ProgramCache::load(const fs::path& entry,
                                               const std::string& options) const {
  std::ostringstream content;
  content << std::ifstream(entry, std::ios::binary).rdbuf();
  const std::string bytes = content.str();
  EntryHeader header{};
  if (bytes.size() <= sizeof header) return std::nullopt;
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.checksum != entry_checksum(bytes)) return std::nullopt;

  const std::string_view binary = std::string_view(bytes).substr(sizeof header + header.notes_size);
  if (binary.empty()) return std::nullopt;
  cl_int status = CL_SUCCESS;
  cl::Program program(queue_->context(), {queue_->device()},
                      cl::Program::Binaries{{binary.begin(), binary.end()}}, nullptr, &status);
  if (status != CL_SUCCESS || program.build(options.c_str()) != CL_SUCCESS) return std::nullopt;
  return BuiltProgram{std::move(program), bytes.substr(sizeof header, header.notes_size)};
}

cl::Program ProgramCache::compile(const ProgramSource& source) const {
  cl_int status = CL_SUCCESS;
  cl::Program program =
      source.create ? source.create()
                    : cl::Program(queue_->context(), std::string(source.text), false, &status);
  check(status, "creating a program");
  status = program.build(std::string(source.options).c_str());
  if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BUILD_OPTIONS) {
    fail(ErrorCode::compile, "{} does not compile:\n{}", source.name,
         program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(queue_->device()));
  }
  check(status, "building a program");
  return program;
}

}  // namespace sheaf::gpu
