// Damaged compressed files and archives give the right text or an error.

#include <map>

#include "engine/text/unpacker.h"
#include "tests/support/support.h"
#include "tests/text/pack.h"

namespace sheaf::test {
namespace {

using Texts = std::vector<std::string>;

const Texts kTexts = {"The cat sat on the mat. The cat sat on 1000 mats.\n",
                      "A dog ran 12 miles.\n"};

std::string compress(const char* filter, const std::string& text) {
  return pack("raw", filter, {{"", text}});
}

std::string archive_of(const char* format, const char* filter = nullptr,
                       const char* options = nullptr) {
  return pack(format, filter, {{"notes.txt", kTexts[0]}, {"more/b.txt", kTexts[1]}}, options);
}

class Damage : public ::testing::Test {
 protected:
  // Each input's text. Bytes that are no longer known to be packed are refused as binary.
  Texts texts_of(const std::string& bytes) {
    Texts texts;
    for (TextReader reader({dir_.write("file", bytes)}); reader.next_file();) {
      std::string& text = texts.emplace_back();
      for (std::string_view piece; !(piece = reader.read()).empty();) text += piece;
    }
    return texts;
  }

  void flip_each_bit(const std::string& kind, const std::string& whole, const Texts& expected) {
    ASSERT_EQ(texts_of(whole), expected) << kind;
    std::size_t refused = 0;
    for (std::size_t bit = 0; bit < 8 * whole.size(); bit += long_mode() ? 1 : 3) {
      std::string bytes = whole;
      bytes[bit / 8] = char(bytes[bit / 8] ^ 1 << bit % 8);
      try {
        EXPECT_EQ(texts_of(bytes), expected) << kind << ", byte " << bit / 8 << ", bit " << bit % 8;
      } catch (const Error& error) {
        EXPECT_EQ(error.code(), ErrorCode::bad_input) << kind << ": " << error.what();
        ++refused;
      }
    }
    EXPECT_GT(refused, whole.size() / 2) << kind;
  }

  ::testing::AssertionResult refuses(const std::string& bytes) {
    return throws(ErrorCode::bad_input, "cannot unpack", [&] { texts_of(bytes); });
  }

  // Those that carry a checksum. libarchive writes zstd without one.
  static std::map<std::string, std::string> compressions_of(const std::string& text) {
    std::map<std::string, std::string> all = {{"zstd", by_program("zstd", text)}};
    for (const char* filter : {"gzip", "bzip2", "xz", "lzip", "lz4"})
      all[filter] = compress(filter, text);
    return all;
  }

  static std::string by_program(const std::string& program, const std::string& text) {
    const TempDir dir;
    const std::string file = dir.write("in", text);
    EXPECT_EQ(std::system((program + " <" + file + " >" + file + ".out").c_str()), 0) << program;
    return read_file(file + ".out");
  }

  TempDir dir_;
};

TEST_F(Damage, AFlippedBitInEitherMemberOfACompressedFileNeverChangesItsText) {
  auto second = compressions_of(kTexts[1]);
  for (const auto& [kind, first] : compressions_of(kTexts[0])) {
    flip_each_bit(kind, first + second[kind], {kTexts[0] + kTexts[1]});
  }
}

TEST_F(Damage, AFlippedBitInAnArchiveNeverChangesItsTexts) {
  for (const auto& [kind, bytes] : compressions_of(archive_of("ustar"))) {
    flip_each_bit("tar." + kind, bytes, kTexts);
  }
  flip_each_bit("zip", archive_of("zip"), kTexts);
  flip_each_bit("stored zip", archive_of("zip", nullptr, "compression=store"), kTexts);
  flip_each_bit("7z", archive_of("7zip"), kTexts);
}

TEST_F(Damage, AFlippedBitUnderAnotherLayerNeverChangesTheText) {
  const std::string zip = archive_of("zip");
  const std::string gzip = compress("gzip", kTexts[0]);
  flip_each_bit("zip in gzip", compress("gzip", zip), kTexts);
  flip_each_bit("gzip in xz", compress("xz", gzip), {kTexts[0]});
  flip_each_bit("tar.gz in zip", pack("zip", nullptr, {{"a.tgz", archive_of("ustar", "gzip")}}),
                kTexts);

  // A whole outer layer does not vouch for what was damaged before it was packed.
  std::string bad = gzip;
  bad[bad.size() - 8] ^= 1;
  for (const char* format : {"ustar", "zip", "7zip"}) {
    EXPECT_TRUE(refuses(pack(format, nullptr, {{"a.gz", bad}}))) << format;
  }
  EXPECT_TRUE(refuses(compress("xz", bad)));
  EXPECT_TRUE(refuses(compress("gzip", zip.substr(0, zip.find("PK\1\2")))));
}

TEST_F(Damage, OnlyZerosMayFollowTheLastMember) {
  for (const auto& [kind, bytes] : compressions_of(kTexts[0])) {
    EXPECT_TRUE(refuses(bytes + "and more text\n")) << kind;
    EXPECT_TRUE(refuses(bytes.substr(0, bytes.size() - 1))) << kind;
  }
  EXPECT_EQ(texts_of(compress("gzip", kTexts[0]) + std::string(100'000, '\0')), Texts{kTexts[0]});
  EXPECT_TRUE(refuses(archive_of("ustar") + archive_of("ustar")));
}

TEST_F(Damage, ATarCutAnywhereBeforeItsEndMarkIsRefused) {
  const std::string tar = archive_of("ustar");
  for (const std::size_t size : {512, 1024, 1100, 1536, 2048}) {
    EXPECT_TRUE(refuses(tar.substr(0, size))) << size;
    EXPECT_TRUE(refuses(compress("gzip", tar.substr(0, size)))) << size;
  }
  EXPECT_EQ(texts_of(tar + std::string(100'000, '\0')), kTexts);
}

TEST_F(Damage, KindsWithoutAChecksumAreReadAsPlainTextIs) {
  for (const char* filter : {"compress", "lzma", "zstd"}) {
    EXPECT_EQ(texts_of(compress(filter, kTexts[0])), Texts{kTexts[0]}) << filter;
    EXPECT_EQ(texts_of(archive_of("ustar", filter)), kTexts) << filter;
  }
  EXPECT_EQ(texts_of("BZh and LZIP are words\n"), Texts{"BZh and LZIP are words\n"});
}

TEST_F(Damage, AFileCanBeCheckedBeforeItsTextIsTrusted) {
  std::string bytes = archive_of("ustar", "gzip");
  const auto check = [&] { text::check_packed_file({dir_.write("file", bytes), bytes.size()}); };
  check();
  bytes[bytes.size() - 8] ^= 1;
  EXPECT_TRUE(throws(ErrorCode::bad_input, "incorrect data check", check));
}

}  // namespace
}  // namespace sheaf::test
