// Compressed files and archives, made by libarchive.
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace sheaf::test {

using Members = std::vector<std::pair<std::string, std::string>>;

inline std::string pack(const char* format, const char* filter, const Members& members,
                        const char* options = nullptr) {
  std::string bytes(1 << 20, '\0');
  std::size_t size = 0;
  archive* out = archive_write_new();
  EXPECT_EQ(archive_write_set_format_by_name(out, format), ARCHIVE_OK);
  if (filter != nullptr) archive_write_add_filter_by_name(out, filter);
  if (options != nullptr) {
    EXPECT_EQ(archive_write_set_options(out, options), ARCHIVE_OK);
  }
  archive_write_set_bytes_in_last_block(out, 1);
  archive_write_open_memory(out, bytes.data(), bytes.size(), &size);
  for (const auto& [name, content] : members) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, content.size());
    archive_write_header(out, entry);
    archive_write_data(out, content.data(), content.size());
    archive_entry_free(entry);
  }
  EXPECT_EQ(archive_write_free(out), ARCHIVE_OK);
  return bytes.substr(0, size);
}

}  // namespace sheaf::test
