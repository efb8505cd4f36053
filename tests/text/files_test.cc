#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <thread>

#include "tests/text/pack.h"
#include "tests/text/sentences.h"

namespace sheaf::test {
namespace {

using namespace std::string_view_literals;

class Files : public ::testing::Test {
 protected:
  Lines read(std::string_view bytes, const std::string& encoding = {}) {
    return sentences_in({dir.write("file", bytes)}, {.encoding = encoding});
  }
  ::testing::AssertionResult refuses(std::string_view bytes, std::string_view part) {
    return throws(ErrorCode::bad_input, part, [&] { read(bytes); });
  }

  TempDir dir;
};

TEST_F(Files, AFolderIsReadInOrderWithoutItsHiddenFilesAndEachFileEndsASentence) {
  std::filesystem::create_directory(dir / "b");
  for (const std::string name : {"c", "b/y", "b/x", "a", ".git"}) dir.write(name, name);
  dir.write("empty", "");
  EXPECT_EQ(sentences_in({dir.path()}), (Lines{"a", "b / x", "b / y", "c"}));
  EXPECT_EQ(sentences_in({dir / ".git"}), Lines{". git"});
}

TEST_F(Files, CompressionChangesNothing) {
  for (const char* filter : {"gzip", "bzip2", "xz", "zstd", "lz4"}) {
    EXPECT_EQ(read(pack("raw", filter, {{"", "One. Two"}})), (Lines{"one .", "two"})) << filter;
  }
  EXPECT_EQ(read(pack("raw", "gzip", {{"", ""}})), Lines{});
}

TEST_F(Files, AnArchiveGivesItsMembersAndTheirs) {
  const Members members = {{"a", "one"},
                           {"__MACOSX/._a", std::string(9, '\0')},
                           {"empty", ""},
                           {"b.tgz", pack("ustar", "gzip", {{"c", "two"}, {"d", "three"}})}};
  for (const char* format : {"pax", "zip", "7zip"}) {
    EXPECT_EQ(read(pack(format, nullptr, members)), (Lines{"one", "two", "three"})) << format;
  }
  EXPECT_TRUE(refuses(pack("zip", nullptr, {{"in/x.txt", "a\n\xFF"}}), "file/in/x.txt:2:"));
}

TEST_F(Files, ACutArchiveIsAnError) {
  std::string numbers;
  for (int i = 0; i < 50'000; ++i) numbers += std::to_string(i) + '\n';
  for (const auto& [format, filter] : {std::pair("raw", "gzip"),
                                       {"raw", "xz"},
                                       {"raw", "zstd"},
                                       {"ustar", nullptr},
                                       {"zip", nullptr}}) {
    const std::string bytes = pack(format, filter, {{"a", numbers}});
    EXPECT_TRUE(refuses(bytes.substr(0, bytes.size() / 2), "cannot unpack")) << format;
  }
}

TEST_F(Files, AByteOrderMarkOrTheFlagNamesTheEncoding) {
  EXPECT_EQ(read("\xFF\xFE\xE9\0t\0\xE9\0"sv), Lines{"été"});
  EXPECT_EQ(read("\xFE\xFF\0\xE9\0t\0\xE9"sv, "latin1"), Lines{"été"});
  EXPECT_EQ(read("\xE9t\xE9", "latin1"), Lines{"été"});
  EXPECT_EQ(read("don\x92t", "windows-1252"), Lines{"don't"});
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "klingon", [&] { read("a", "klingon"); }));
}

TEST_F(Files, ACharacterMayLieAcrossTwoReads) {
  const Lines expected(30'000, "a 👩 .");
  EXPECT_TRUE(read(repeated("a👩.\n", 30'000)) == expected);
  EXPECT_TRUE(read(repeated("a\0\x3D\xD8\x69\xDC.\0\n\0"sv, 30'000), "utf-16le") == expected);
}

TEST_F(Files, OtherBytesAreAnErrorWithFileLineAndFlag) {
  EXPECT_TRUE(refuses("a\r\nb\rc\xE9 d", "file:3: the bytes on line 3 are not UTF-8"));
  EXPECT_TRUE(refuses("\xE9t\xE9", "windows-1252"));
  EXPECT_TRUE(refuses("\xA5", "file:1:"));
  EXPECT_TRUE(refuses("cut \xE2\x80", "file:1:"));
  EXPECT_TRUE(refuses(repeated("a line\r\n", 700'000) + "\xC0\x80", "file:700001:"));
  EXPECT_TRUE(throws(ErrorCode::bad_input, "not ascii", [&] { read("\xE9", "ascii"); }));
}

TEST_F(Files, ABinaryFileIsAnError) {
  EXPECT_TRUE(refuses("\x89PNG\r\n\x1A\n\0\0"sv, "binary"));
  EXPECT_TRUE(refuses(std::string(4096, '\0'), "binary"));
  EXPECT_TRUE(throws(ErrorCode::bad_input, "binary", [&] { read("a\0b"sv, "latin1"); }));
}

TEST_F(Files, AMissingFileIsAnErrorBeforeAnyIsRead) {
  Lines lines;
  EXPECT_TRUE(throws(ErrorCode::not_found, "gone.txt", [&] {
    tokenize_files({dir.write("a", "a"), dir / "gone.txt"}, {}, collect_into(lines));
  }));
  EXPECT_EQ(lines, Lines{});
  std::filesystem::create_directory(dir / "none");
  EXPECT_TRUE(
      throws(ErrorCode::not_found, "holds no files", [&] { sentences_in({dir / "none"}); }));
}

TEST_F(Files, AnUnreadableFileIsAnError) {
  std::filesystem::create_symlink("loop", dir / "loop");
  EXPECT_TRUE(throws(ErrorCode::io, "cannot read", [&] { sentences_in({dir / "loop"}); }));
  if (geteuid() == 0) return;  // Permissions do not bind root.
  std::filesystem::permissions(dir.write("a", "a"), std::filesystem::perms::none);
  EXPECT_TRUE(throws(ErrorCode::io, "permissions", [&] { sentences_in({dir / "a"}); }));
}

TEST_F(Files, APipeIsReadLikeAFile) {
  ASSERT_EQ(mkfifo((dir / "pipe").c_str(), 0600), 0);
  const std::jthread writer([&] {
    std::ofstream(dir / "pipe") << pack("raw", "gzip", {{"", "b"}});
  });
  EXPECT_EQ(sentences_in({dir.write("a", "a"), dir / "pipe", dir / "a"}), (Lines{"a", "b", "a"}));
}

TEST_F(Files, AVisitorThatThrowsEndsTheReadingThoughAPipeIsSilent) {
  ASSERT_EQ(mkfifo((dir / "pipe").c_str(), 0600), 0);
  EXPECT_THROW(tokenize_files({dir.write("a", "a"), dir / "pipe"}, {},
                              [](auto) { throw std::logic_error("enough"); }),
               std::logic_error);
}

TEST_F(Files, TextReaderKeepsLineEndsAndReportsProgress) {
  TextReader reader({dir.write("a", "\xEF\xBB\xBFx\r\n"), dir.write("b", "\xE9")}, "latin1");
  for (const auto& [name, text] : {std::pair("a", "x\r\n"), {"b", "é"}}) {
    ASSERT_TRUE(reader.next_file());
    EXPECT_EQ(reader.name(), dir / name);
    EXPECT_EQ(reader.read(), text);
    EXPECT_EQ(reader.read(), "");
  }
  EXPECT_FALSE(reader.next_file());
  EXPECT_EQ(reader.progress().done, 7U);
  EXPECT_EQ(reader.progress().total, 7U);
}

}  // namespace
}  // namespace sheaf::test
