#include "engine/text/packed_layers.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <utility>

#include "base/fail.h"
#include "engine/text/gunzip.h"

namespace sheaf::text {
namespace {

using namespace std::string_view_literals;
using Support = int (*)(archive*);

constexpr int kMaxCompressions = 8;
constexpr std::int64_t kTarBlockBytes = 512;

// The first bytes only choose whom to ask: libarchive passes on text that happens to begin so.
constexpr std::pair<std::string_view, Support> kCompressions[] = {
    {"BZh", archive_read_support_filter_bzip2},
    {"\xFD\x37zXZ", archive_read_support_filter_xz},
    {"]\0"sv, archive_read_support_filter_lzma},
    {"LZIP", archive_read_support_filter_lzip},
    {"\x28\xB5\x2F\xFD", archive_read_support_filter_zstd},
    {"\x50\x2A\x4D\x18", archive_read_support_filter_zstd},  // As pzstd begins.
    {"\x04\x22\x4D\x18", archive_read_support_filter_lz4},
    {"\x02\x21\x4C\x18", archive_read_support_filter_lz4},
    {"\x1F\x9D", archive_read_support_filter_compress}};

// Both keep their list of members at the end. Without it, a damaged member of a zip goes unnoticed.
constexpr std::pair<std::string_view, Support> kIndexedArchives[] = {
    {"PK\3\4", archive_read_support_format_zip_seekable},
    {"7z\xBC\xAF", archive_read_support_format_7zip}};

Support support_for(std::string_view head,
                    std::span<const std::pair<std::string_view, Support>> kinds) {
  for (const auto& [magic, support] : kinds) {
    if (head.starts_with(magic)) return support;
  }
  return nullptr;
}

// A tar has no fixed first bytes, but its header holds NULs, which UTF-8 text does not.
bool may_be_tar(std::string_view head) { return head.find('\0') != head.npos; }

// A zip names each member twice, with no checksum, and libarchive reads only the name beside the
// data. Damage that puts a dot there would hide the member, if the index were not asked too.
std::size_t hidden_names_in_zip_index(std::string_view bytes) {
  constexpr std::string_view kEntry = "PK\1\2";
  constexpr std::size_t kSizeAt = 28;
  constexpr std::size_t kNameAt = 46;
  std::set<std::string> names;
  for (auto at = bytes.find(kEntry); at != bytes.npos && at + kNameAt < bytes.size();
       at = bytes.find(kEntry, at + 1)) {
    const std::size_t size =
        std::uint8_t(bytes[at + kSizeAt]) | std::uint8_t(bytes[at + kSizeAt + 1]) << 8;
    std::string name(bytes.substr(at + kNameAt, size));
    std::ranges::replace(name, '\\', '/');
    if (is_hidden(name)) names.insert(std::move(name));
  }
  return names.size();
}

}  // namespace

// One libarchive handle over one layer, at its first entry.
class Libarchive {
 public:
  Libarchive(ByteStream bytes, Support support, bool seeks) : bytes_(std::move(bytes)) {
    support(handle());
    archive_read_support_format_empty(handle());
    archive_read_support_format_raw(handle());
    archive_read_set_callback_data(handle(), this);
    archive_read_set_read_callback(handle(), pull);
    if (seeks) {
      bytes_.make_seekable();
      opening_.emplace();
      archive_read_set_seek_callback(handle(), seek);
    }
    check(archive_read_open1(handle()));
    next_entry();
    if (opening_) hidden_in_index_ = hidden_names_in_zip_index(*std::exchange(opening_, {}));
  }

  std::size_t hidden_in_index() const { return hidden_in_index_; }

  archive* handle() const { return handle_.get(); }
  const std::string& name() const { return bytes_.name(); }
  int format() const { return archive_format(handle()) & ARCHIVE_FORMAT_BASE_MASK; }

  // Null at the end.
  archive_entry* entry() const { return entry_; }

  void next_entry() {
    const int status = archive_read_next_header(handle(), &entry_);
    const char* reason = status == ARCHIVE_WARN ? archive_error_string(handle()) : nullptr;
    // It also warns of names that the locale cannot spell.
    const bool harmless =
        reason != nullptr && std::string_view(reason).find("converted") != std::string_view::npos;
    check(harmless ? ARCHIVE_OK : status);
    if (status == ARCHIVE_EOF) entry_ = nullptr;
  }

  std::size_t read(std::span<char> buffer) {
    if (entry_ == nullptr) return 0;
    const la_ssize_t size = archive_read_data(handle(), buffer.data(), buffer.size());
    check(size);
    return size;
  }

  // libarchive ends quietly at the first bytes that it does not know.
  void refuse_leftovers() {
    while (fill() != 0) continue;
    if (content_end_ > archive_filter_bytes(handle(), -1)) {
      fail_to_unpack(name(), "more bytes follow its end, or a later part is damaged");
    }
  }

 private:
  std::size_t fill() {
    const std::string_view bytes(buffer_.get(), bytes_.read({buffer_.get(), kUnpackBytes}));
    if (const std::size_t last = bytes.find_last_not_of('\0'); last != bytes.npos) {
      content_end_ = pulled_ + std::int64_t(last) + 1;
    }
    pulled_ += std::ssize(bytes);
    if (opening_) *opening_ += bytes;
    return bytes.size();
  }

  static la_ssize_t pull(archive* /*handle*/, void* self, const void** bytes) noexcept {
    Libarchive& reader = *static_cast<Libarchive*>(self);
    try {
      *bytes = reader.buffer_.get();
      return static_cast<la_ssize_t>(reader.fill());
    } catch (...) {
      reader.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  static la_int64_t seek(archive* /*handle*/, void* self, la_int64_t offset, int from) noexcept {
    const la_int64_t position = static_cast<Libarchive*>(self)->bytes_.seek(offset, from);
    return position < 0 ? ARCHIVE_FATAL : position;
  }

  void check(la_ssize_t result) const {
    if (failure_) std::rethrow_exception(failure_);
    if (result < 0) fail_to_unpack(name(), archive_error_string(handle()));
  }

  ByteStream bytes_;
  std::int64_t pulled_ = 0;
  std::int64_t content_end_ = 0;        // Just past the last byte pulled that is not 0.
  std::optional<std::string> opening_;  // What is pulled to open a zip, its index included.
  std::size_t hidden_in_index_ = 0;
  archive_entry* entry_ = nullptr;
  std::exception_ptr failure_;
  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(kUnpackBytes);
  std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
};

bool may_be_packed(std::string_view head) {
  return head.starts_with(kGzipMagic) || support_for(head, kCompressions) != nullptr ||
         may_be_tar(head);
}

ByteStream decompressed(ByteStream bytes) {
  const std::string name = bytes.name();
  for (int layer = 0; layer <= kMaxCompressions; ++layer) {
    if (bytes.head().starts_with(kGzipMagic)) {
      bytes = gunzipped(std::move(bytes));
      continue;
    }
    const Support support = support_for(bytes.head(), kCompressions);
    if (support == nullptr) return bytes;
    const auto reader = std::make_shared<Libarchive>(std::move(bytes), support, false);
    if (archive_filter_code(reader->handle(), 0) == ARCHIVE_FILTER_NONE) {
      return {name, std::bind_front(&Libarchive::read, reader)};
    }
    bytes = {name, [reader](std::span<char> buffer) {
               const std::size_t size = reader->read(buffer);
               if (size == 0) reader->refuse_leftovers();
               return size;
             }};
  }
  fail_to_unpack(name, "it is compressed too many times over");
}

std::optional<Archive> Archive::open(ByteStream& bytes) {
  const Support indexed = support_for(bytes.head(), kIndexedArchives);
  if (indexed == nullptr && !may_be_tar(bytes.head())) return std::nullopt;
  const auto reader = std::make_shared<Libarchive>(
      std::move(bytes), indexed != nullptr ? indexed : archive_read_support_format_tar,
      indexed != nullptr);
  if (reader->entry() == nullptr) {
    // A file of zeros reads as an empty tar archive.
    fail(ErrorCode::bad_input, "{} is binary or an empty archive; leave it out", reader->name());
  }
  if (reader->format() != ARCHIVE_FORMAT_RAW) return Archive(reader);
  if (indexed != nullptr) fail_to_unpack(reader->name(), nullptr);
  bytes = {reader->name(), std::bind_front(&Libarchive::read, reader)};
  return std::nullopt;
}

std::optional<ByteStream> Archive::next(std::vector<std::string>& hidden) {
  Libarchive& reader = *reader_;
  if (std::exchange(started_, true)) reader.next_entry();
  for (; reader.entry() != nullptr; reader.next_entry()) {
    const char* path = archive_entry_pathname(reader.entry());
    const std::string member =
        path != nullptr ? path : fmt::format("member {}", archive_file_count(reader.handle()));
    const std::string name = reader.name() + "/" + member;
    const auto type = archive_entry_filetype(reader.entry());
    if (is_hidden(member)) {
      if (type == AE_IFREG) hidden.push_back(name);
      hidden_names_.insert(member);
      if (reader.format() == ARCHIVE_FORMAT_ZIP &&
          hidden_names_.size() > reader.hidden_in_index()) {
        fail_to_unpack(name, "the archive's index has no such name");
      }
    } else if (type == AE_IFREG) {
      return ByteStream(name, std::bind_front(&Libarchive::read, reader_));
    } else if (reader.format() == ARCHIVE_FORMAT_ZIP &&
               (type != AE_IFDIR || archive_entry_size(reader.entry()) != 0)) {
      // No checksum covers a zip member's type.
      fail_to_unpack(name, "it is a link, or damaged");
    }
  }
  if (reader.format() == ARCHIVE_FORMAT_TAR) {
    const std::int64_t end_mark =
        archive_filter_bytes(reader.handle(), 0) - archive_read_header_position(reader.handle());
    if (end_mark < kTarBlockBytes) fail_to_unpack(reader.name(), "it is cut short after a member");
    reader.refuse_leftovers();
  }
  return std::nullopt;
}

}  // namespace sheaf::text
