// Records are read by field, and what is plainly not prose is refused.

#include "tests/text/pack.h"
#include "tests/text/sentences.h"

namespace sheaf::test {
namespace {

using namespace std::string_literals;

class Records : public ::testing::Test {
 protected:
  Lines read(std::string_view name, std::string_view bytes, const TextOptions& options = {}) {
    return sentences_in({dir_.write(name, bytes)}, options);
  }

  ::testing::AssertionResult refuses(std::string_view name, std::string_view bytes,
                                     std::string_view part, const TextOptions& options = {}) {
    return throws(ErrorCode::bad_input, part, [&] { read(name, bytes, options); });
  }

  TempDir dir_;
  const TextOptions body_{.field = "body"};
};

TEST_F(Records, JsonEscapesAreDecodedAndARecordsEndEndsASentence) {
  const std::string records = R"({"id": 1, "text": "A mill.\nThe café"}
{"text": null}

{"id": 3}
{"TEXT": "is\r\nopen", "meta": {"text": "no"}})";
  const Lines expected{"a mill .", "the café", "is open"};
  EXPECT_EQ(read("a.jsonl", records), expected);
  EXPECT_EQ(read("A.NDJSON.zst", pack("raw", "zstd", {{"a", "" + records + "\r\n"}})), expected);
  EXPECT_EQ(read("a", records, {.field = "text"}), expected);
  EXPECT_EQ(read("a.tar", pack("ustar", nullptr, {{"a.jsonl", records}})), expected);
  EXPECT_EQ(read("a.jsonl", records, {.tokenized = true}),
            (Lines{"A mill.", "The café", "is", "open"}));
}

TEST_F(Records, ATableGivesTheSameColumnHoweverItWasSaved) {
  for (const char* table : {
           "id,body\n1,\"Yes, \"\"it\"\"\nis\"\n2,\n3,good\n",
           "ID;Body;\r\n1;\"Yes, \"\"it\"\"\r\nis\";\r\n;;\r\n3;good;\r\n",
           "Reviews, May\n\nbody|id\r\"Yes, \"\"it\"\" is\"|1\rbody|id\rgood|3",
           ",body\n0,\"Yes, \"\"it\"\" is\"\n1,good\n",                           // pandas
           "\"n\" \"body\"\n\"1\" 5 \"Yes, \"\"it\"\" is\"\n\"2\" 6 \"good\"\n",  // R
           "\"n\" \"body\"\n\"3\" 5 \"Yes, \\\"it\\\" is\"\n\"5\" 1 NA\n\"7\" 6 \"good\"\n",
           "\"body\"\n\"1\"\t\"Yes, \\\"it\\\" is\"\n\"2\"\t\"good\"\n",
           "Body\n\nid,body\n1,\"Yes, \"\"it\"\" is\"\n3,good\n",
           "Reviews, May\nid,body\n1,\"Yes, \"\"it\"\" is\"\n3,good\n",
           "\"The\nid\",body\n1,\"Yes, \"\"it\"\" is\"\n3,good\n",
           "id\tbody\n1\t\"Yes, \"\"it\"\"\nis\"\n3\tgood\n",
           "id\tbody\n1\tYes, \"it\" is\n3\tgood\n",
           "body\n\"Yes, \"\"it\"\" is\"\n\ngood\n",
           "body\nYes, \"it\" is\ngood\n",
       }) {
    EXPECT_EQ(read("table", table, body_), (Lines{"yes , \" it \" is", "good"})) << table;
  }
  EXPECT_EQ(read("a.csv", "n,text\n1,null\n2,NaN\n"), (Lines{"null", "nan"}));
  EXPECT_EQ(read("a.csv", "text,n,m\na,\"\",\"\"\nb,,\n"), (Lines{"a", "b"}));
  EXPECT_EQ(read("a.csv", "n,text\n"), Lines{});
  EXPECT_EQ(read("a.csv", "\"n\",\"text\"\n1,\"NA\"\n2,NA\n"), Lines{"na"});
  EXPECT_EQ(read("a.csv", "n,ТЕКСТ\n1,a\n", {.field = "текст"}), Lines{"a"});
  EXPECT_EQ(read("a.jsonl", "{\"ТЕКСТ\": \"a\"}", {.field = "текст"}), Lines{"a"});
}

TEST_F(Records, ABareQuoteInTsvSwallowsNoRows) {
  EXPECT_EQ(read("a.tsv", "n\tbody\n1\t\"hi\"\n2\t\"open\n3\t5\" nail\n", body_),
            (Lines{"\" hi \"", "\" open", "5 \" nail"}));
  EXPECT_TRUE(refuses("a.tsv", "n\tbody\n1\t\"open\n2\tshut\"\n", "a.tsv:2: these 2 lines", body_));
  EXPECT_TRUE(refuses("a.tsv", "n\tbody\n1\t\"open\n\n2\tshut\"\n", "these 3 lines", body_));
}

TEST_F(Records, WithoutTheFieldTheRefusalListsThoseThatThereAre) {
  const char* json = "{\"id\": 1, \"body\": \"a\"}\n";
  for (const auto& [name, bytes] : {std::pair("a.jsonl", json),
                                    {"a.json", json},
                                    {"a.csv", "id,body\n1,text\n"},
                                    {"a.tsv", "id\tbody\n1\ta\n"}}) {
    EXPECT_TRUE(refuses(name, bytes, "'id', 'body'")) << name;
  }
  EXPECT_TRUE(refuses("export", "id,text\n1,a\n", "'id', 'text'"));
  EXPECT_EQ(read("a.tsv", "a\tb\n", {.lines = true}), Lines{"a b"});
}

TEST_F(Records, ABadRecordIsAnErrorWithItsLine) {
  const std::string good = repeated("{\"text\": \"a\\nb\"}\n", 9000);
  const auto with_text = [](const std::string& text) { return "{\"text\": \"" + text + "\"}"; };
  EXPECT_TRUE(
      refuses("a.jsonl", good + "{\"text\": \"cut", "a.jsonl:9001: '{\"text\": \"cut' cannot"));
  EXPECT_TRUE(refuses("a.jsonl", good + "{\"text\": [1]}", ":9001: the field 'text' is not text"));
  EXPECT_TRUE(
      refuses("a.jsonl", good + with_text("a\\u0000"), ":9001: the field 'text' is not text"));
  EXPECT_TRUE(
      refuses("a.jsonl", good + with_text("a " + std::string(70'000, 'x')), ":9001: a token"));
  EXPECT_TRUE(refuses("a.jsonl", good + with_text(std::string(17 << 20, ' ')), ":9001: a record"));
  EXPECT_TRUE(
      refuses("a.csv", "n,text\n1,\"a\nb\"\n2,yes, it is\n", "a.csv:4: the row has 3 cells"));
  EXPECT_TRUE(refuses("a.csv", "n,text\n1,a\nb\n", "a.csv:3: the row has 1"));
  EXPECT_TRUE(refuses("a.csv", "n,text\n1,\"a\n2,b\n", "a.csv:2: a quote"));
  EXPECT_TRUE(refuses("a.csv", "text\n\"a, b\"\n\"cut off", "a.csv:3: a quote"));
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "files of records",
                     [&] { tokenize_text("{}", body_, [](auto) {}); }));
  EXPECT_TRUE(refuses("a.jsonl", "{\"text\": NaN}", "write null for NaN"));
  for (const char* rows :
       {"1,Hello, world,pos\n", "1,first\nsecond,pos\n", "7,Hello, you,\n8,a,b\n"}) {
    EXPECT_TRUE(refuses("a.csv", "id,text,label\n"s + rows, "the row has")) << rows;
  }
  EXPECT_TRUE(refuses("a.csv", "1,He said \"no\" again\n", "no header"));
  EXPECT_TRUE(refuses("a.csv", "text,text\na,b\n", "two columns"));
}

TEST_F(Records, OneDocumentALineDoesNotRunTogether) {
  const char* reviews = "Great value\nNot good. At all\n";
  EXPECT_EQ(read("a", reviews, {.lines = true}), (Lines{"great value", "not good .", "at all"}));
  EXPECT_EQ(read("a", reviews), (Lines{"great value not good .", "at all"}));
}

TEST_F(Records, MarkupIsRefusedWithTheWayOut) {
  for (const auto& [bytes, way_out] : std::vector<std::pair<std::string, const char*>>{
           {"\n<!DOCTYPE html>\n<p>a", "pandoc"},
           {"<?xml version=\"1.0\"?><a/>", "pandoc"},
           {"<doc id=\"7\">\nA mill.\n", "sed"},
           {"<P>A mill.</p>", "sed"},
           {"<corpus>\n<s>A mill.</s>\n", "sed"},
           {"{\\rtf1 a}", "pandoc"},
           {"% A paper\n\\documentclass{article}", "pandoc"},
           {"[[\"a\", \"b\"], [\"c\"]]", "jq"},
           {"\xFF\xFF\xFF\xFF\x10\0"s, "count_text"},
           {"1\r\n00:00:01,000 --> 00:00:02,500\r\nHi.\r\n", "subtitles"},
           {"WEBVTT\n\n00:01.000 --> 00:02.000\nHi.", "subtitles"},
           {"[\n {\"text\": \"a\"}]", "jq"},
           {"{\n \"text\": \"a\"\n}", "jq"},
           {"[\"one\\nthe\", \"two\"]", "jq"},
           {"{ \"text\" : \"a\" }", "field"},
           {"%PDF-1.7\n", "pdftotext"},
           {"PAR1\x15\0"s, "count_text"}}) {
    EXPECT_TRUE(refuses("a.txt", bytes, way_out));
  }
  EXPECT_TRUE(refuses("a.docx", pack("zip", nullptr, {{"word/document.xml", "a"}}), "Word"));
  EXPECT_TRUE(refuses("a.txt", "I don\x92t", "windows-1252"));
}

TEST_F(Records, ProseThatOnlyResemblesMarkupIsRead) {
  for (const char* text : {"<ann> hello", "<unk> a b", "{1} A note", "[\"Quoted\"]", "1 2 3 --> 4",
                           "Sound, text, film", "WebVTT is a format"}) {
    EXPECT_EQ(read("a.txt", text), sentences_of(text));
  }
  EXPECT_EQ(read("a", "<s> a </s>", {.tokenized = true}), Lines{"<s> a </s>"});
}

TEST_F(Records, GlobsChooseAmongTheFilesOfFoldersAndArchives) {
  std::filesystem::create_directory(dir_ / "drafts");
  dir_.write("a.txt", "a");
  dir_.write("b.txt.gz", pack("raw", "gzip", {{"b", "b"}}));
  dir_.write("c.tar",
             pack("ustar", nullptr, {{"x/c.txt", "c"}, {"x/c.png", "\0"s}, {"d.md", "d"}}));
  dir_.write("drafts/e.txt", "e");
  dir_.write("f.png", "\x89PNG\0"s);
  const auto chosen = [&](const TextOptions& options) {
    return sentences_in({dir_.path()}, options);
  };
  EXPECT_TRUE(throws(ErrorCode::bad_input, "exclude", [&] { chosen({}); }));
  EXPECT_EQ(chosen({.exclude = {"*.png"}}), (Lines{"a", "b", "c", "d", "e"}));
  EXPECT_EQ(chosen({.include = {"*.txt"}, .exclude = {"drafts/"}}), (Lines{"a", "b", "c"}));
  EXPECT_EQ(chosen({.include = {"*.tar", "a.*"}, .exclude = {"x/*"}}), (Lines{"a", "d"}));
  EXPECT_EQ(chosen({.exclude = {dir_ / "drafts", "./c.tar", "f.png"}}), (Lines{"a", "b"}));
  EXPECT_TRUE(throws(ErrorCode::not_found, "globs", [&] { chosen({.include = {"*.tex"}}); }));
}

}  // namespace
}  // namespace sheaf::test
