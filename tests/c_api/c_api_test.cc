// What is particular to C. The Guile tests check the calls' results, through this same API.

#include <fstream>
#include <thread>
#include <utility>

#include "sheaf/sheaf.h"
#include "tests/support/support.h"

namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Frees a handle or a result at the end of the scope.
template <class T>
struct Held {
  Held() = default;
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  ~Held() { sheaf_free(pointer); }
  T* operator->() const { return pointer; }
  T* pointer = nullptr;
};

template <class T>
std::vector<T> cells(const T* column, size_t count) {
  return {column, column + count};
}

#define EXPECT_OK(call) EXPECT_EQ(call, SHEAF_OK) << sheaf_last_error()
#define EXPECT_REFUSED(call, part)         \
  EXPECT_EQ(call, SHEAF_INVALID_ARGUMENT); \
  EXPECT_THAT(sheaf_last_error(), HasSubstr(part))

constexpr uint32_t kIds[] = {0, 1, 2};
constexpr uint32_t kLength = 3;
constexpr double kCounts[] = {1, 2, 3};
constexpr sheaf_sentences kSentence{3, kIds, 1, &kLength};
constexpr const char* kTexts[] = {"the", "cat", "sat"};

// Stands for the address of any result, in calls that are to fail.
struct AnyResult {
  template <class T>
  operator T**() const {
    static T* unused;
    return &unused;
  }
};

// Calls each function that needs an open store, with arguments that are otherwise in order.
std::vector<sheaf_status> call_all(sheaf_store* s) {
  uint32_t ids[3];
  uint64_t number = 0;
  double values[3];
  const float matrix[] = {1, 1};
  const uint8_t sides[] = {0, 1, 1};
  const sheaf_disjuncts disjunct{3, kIds, sides, 1, &kLength};
  const sheaf_links link{1, kIds, kIds + 1, 1, kIds + 1};
  const auto body = [](void*) { return 0; };
  const auto visit = [](void*, const sheaf_tokens*, const sheaf_links*) { return 0; };
  sheaf_info info = SHEAF_INFO_INIT;
  sheaf_rules rules = SHEAF_RULES_INIT;
  const AnyResult out;
  return {
      sheaf_close(s),
      sheaf_checkpoint(s, nullptr),
      sheaf_start_checkpoint(s),
      sheaf_wait_for_checkpoint(s, nullptr),
      sheaf_atomically(s, body, nullptr),
      sheaf_set_learner_state(s, "a", 1),
      sheaf_get_learner_state(s, out),
      sheaf_get_info(s, &info),
      sheaf_set_rules(s, &rules),
      sheaf_get_rules(s, &rules),
      sheaf_get_device(s, out),
      sheaf_intern_words(s, kTexts, 3, ids),
      sheaf_intern_classes(s, kTexts, 3, ids),
      sheaf_find_words(s, kTexts, 3, ids),
      sheaf_find_classes(s, kTexts, 3, ids),
      sheaf_lookup(s, "cat", ids),
      sheaf_add_word_counts(s, kIds, kCounts, 3),
      sheaf_get_words(s, kIds, 3, out),
      sheaf_get_vocabulary(s, out),
      sheaf_count(s, &kSentence, nullptr),
      sheaf_count_text(s, "a b", 3, nullptr, nullptr),
      sheaf_count_files(s, kTexts, 1, nullptr, SHEAF_MI_ALL, nullptr),
      sheaf_remove_files(s, kTexts, 1, nullptr, SHEAF_MI_ALL, nullptr),
      sheaf_get_inputs(s, out),
      sheaf_intern_tokens(s, kTexts, 3, ids),
      sheaf_find_tokens(s, kTexts, 3, ids),
      sheaf_add_pairs(s, kIds, kIds, kCounts, nullptr, 3),
      sheaf_set_pairs(s, kIds, kIds, kCounts, 3),
      sheaf_erase_pairs(s, kIds, kIds, 3),
      sheaf_get_pairs(s, kIds, kIds, 3, values, nullptr),
      sheaf_scan_pairs(s, 0, SHEAF_NO_WORD, out),
      sheaf_strongest_pairs(s, SHEAF_NO_WORD, 1, 0, out),
      sheaf_collocations(s, nullptr, out),
      sheaf_compute_mi(s, SHEAF_MI_ALL, nullptr),
      sheaf_mi_of(s, kCounts, kCounts, kCounts, 3, 6, values),
      sheaf_count_pairs(s, nullptr, 0, &number),
      sheaf_filter_pairs(s, nullptr, 0, out),
      sheaf_mi_histogram(s, 0, 1, 1, out),
      sheaf_trim_pairs(s, 1, 1, nullptr),
      sheaf_parse(s, &kSentence, nullptr, out, nullptr),
      sheaf_parse_scores(s, kCounts, 1, SHEAF_PARSE_MST, out),
      sheaf_parse_heads(s, &kSentence, nullptr, out),
      sheaf_scan_adjacent_pairs(s, 0, 1, out),
      sheaf_parse_files(s, kTexts, 1, nullptr, nullptr, visit, nullptr, nullptr),
      sheaf_count_sections(s, &kSentence, nullptr, nullptr),
      sheaf_count_linked_sections(s, &kSentence, &link, nullptr),
      sheaf_count_sections_in_files(s, kTexts, 1, SHEAF_INPUT_TEXT, 0, nullptr, nullptr, nullptr),
      sheaf_intern_disjuncts(s, &disjunct, ids),
      sheaf_find_disjuncts(s, &disjunct, ids),
      sheaf_get_disjuncts(s, kIds, 1, out),
      sheaf_add_sections(s, kIds, kIds, kCounts, 1),
      sheaf_set_sections(s, kIds, kIds, kCounts, 1),
      sheaf_erase_sections(s, kIds, kIds, 1),
      sheaf_get_sections(s, kIds, kIds, 1, values),
      sheaf_scan_sections(s, 0, SHEAF_NO_WORD, out),
      sheaf_trim_sections(s, 1, 1, nullptr),
      sheaf_clear_sections(s),
      sheaf_similar(s, SHEAF_NO_WORD, nullptr, SHEAF_MEASURE_COSINE, 1, nullptr, out),
      sheaf_dense_cosine(s, matrix, 2, 1, 1, nullptr, out),
      sheaf_word_vectors(s, nullptr, out),
      sheaf_export_word_vectors(s, nullptr, nullptr),
      sheaf_cluster(s, nullptr, nullptr, nullptr),
      sheaf_set_memberships(s, kIds, kIds, nullptr, 1),
      sheaf_get_memberships(s, out),
      sheaf_substitute(s, nullptr),
      sheaf_get_substitution_map(s, out),
      sheaf_learn(s, kTexts, 1, nullptr, nullptr, nullptr, nullptr),
      sheaf_evaluate_treebank(s, kTexts, 1, nullptr, nullptr, nullptr),
      sheaf_evaluate_similarity(s, kTexts, 1, nullptr, nullptr, SHEAF_MEASURE_COSINE, nullptr),
      sheaf_evaluate_word_vectors(s, kTexts, 1, nullptr, nullptr, SHEAF_MEASURE_COSINE, 2, 1,
                                  nullptr),
      sheaf_queue_open_on_store(s, out),
      sheaf_pair_columns(s, out),
      sheaf_section_columns(s, out),
  };
}

class CApi : public ::testing::Test {
 protected:
  void SetUp() override {
    uint32_t ids[3];
    ASSERT_EQ(sheaf_open(path_.c_str(), nullptr, &s_), SHEAF_OK) << sheaf_last_error();
    EXPECT_OK(sheaf_intern_words(s_, kTexts, 3, ids));
    EXPECT_OK(sheaf_count(s_, &kSentence, nullptr));
  }
  void TearDown() override { sheaf_free(s_); }

  static double observations(const sheaf_store* store) {
    sheaf_info info = SHEAF_INFO_INIT;
    EXPECT_OK(sheaf_get_info(store, &info));
    return info.observations;
  }

  const sheaf::test::TempDir dir_;
  const std::string path_ = dir_ / "store";
  sheaf_store* s_ = nullptr;
};

TEST_F(CApi, EveryCallRefusesANullClosedOrAbandonedStore) {
  EXPECT_THAT(call_all(nullptr), ::testing::Each(SHEAF_INVALID_ARGUMENT));
  EXPECT_OK(sheaf_close(s_));
  EXPECT_THAT(call_all(s_), ::testing::Each(SHEAF_CLOSED));

  Held<sheaf_store> again, reader;
  EXPECT_OK(sheaf_open(path_.c_str(), nullptr, &again.pointer));
  EXPECT_OK(sheaf_count(again.pointer, &kSentence, nullptr));
  EXPECT_OK(sheaf_abandon(again.pointer));
  EXPECT_THAT(call_all(again.pointer), ::testing::Each(SHEAF_CLOSED));
  EXPECT_OK(sheaf_open_reader(path_.c_str(), &reader.pointer));
  EXPECT_EQ(observations(reader.pointer), 3);
  EXPECT_THAT(call_all(reader.pointer), ::testing::Contains(SHEAF_OK).Times(1));  // The close.
}

TEST_F(CApi, BadArgumentsGetAMessageAndChangeNothing) {
  const uint32_t unknown = 7;
  const char* const no_text[] = {nullptr};
  const sheaf_sentences too_short{2, kIds, 1, &kLength};
  const sheaf_disjuncts no_hash{0, nullptr, nullptr, 1, kIds};
  uint32_t id = 0;
  EXPECT_REFUSED(sheaf_count(s_, nullptr, nullptr), "sentences is null");
  EXPECT_REFUSED(sheaf_count(s_, &too_short, nullptr), "add up to 3");
  EXPECT_REFUSED(sheaf_add_pairs(s_, kIds, nullptr, kCounts, nullptr, 3), "right is null");
  EXPECT_REFUSED(sheaf_add_pairs(s_, kIds, &unknown, kCounts, nullptr, 1), "no word with id 7");
  EXPECT_REFUSED(sheaf_erase_pairs(s_, kIds, kIds, -1), "negative");
  EXPECT_REFUSED(sheaf_intern_words(s_, no_text, 1, &id), "null pointer");
  EXPECT_REFUSED(sheaf_intern_words(s_, kTexts, 1, nullptr), "ids is null");
  EXPECT_REFUSED(sheaf_intern_disjuncts(s_, &no_hash, &id), "hashes is null");
  EXPECT_REFUSED(sheaf_scan_pairs(s_, 0, 1, nullptr), "address is null");
  EXPECT_REFUSED(sheaf_compute_mi(s_, 256, nullptr), "pass is none");
  EXPECT_REFUSED(sheaf_set_rules(s_, nullptr), "rules is null");
  EXPECT_REFUSED(sheaf_get_info(s_, nullptr), "report is null");
  EXPECT_REFUSED(sheaf_count_pairs(s_, nullptr, 0, nullptr), "result is null");
  EXPECT_REFUSED(sheaf_atomically(s_, nullptr, nullptr), "body is null");
  EXPECT_REFUSED(sheaf_merge(s_, s_, 0), "as a reader");
  EXPECT_REFUSED(sheaf_dense_cosine(s_, nullptr, SIZE_MAX / 2 + 1, 2, 1, nullptr, AnyResult()),
                 "matrix");
  EXPECT_REFUSED(sheaf_open(nullptr, nullptr, AnyResult()), "path is null");
  EXPECT_REFUSED(sheaf_submit(nullptr, "add", nullptr, 0, 0, nullptr), "program is null");
  EXPECT_REFUSED(sheaf_future_get(nullptr, nullptr), "future is null");
  EXPECT_REFUSED(sheaf_vector_read(nullptr, AnyResult()), "vector is null");
  EXPECT_OK(sheaf_add_pairs(s_, nullptr, nullptr, nullptr, nullptr, 0));
  EXPECT_EQ(observations(s_), 3);
}

TEST_F(CApi, AStructOfAnUnknownSizeIsRefusedBeforeAnyWork) {
  const sheaf_count_options zeroed{};
  sheaf_file_report longer = SHEAF_FILE_REPORT_INIT;
  longer.size += 8;
  EXPECT_REFUSED(sheaf_count(s_, &kSentence, &zeroed), "_INIT");
  EXPECT_REFUSED(sheaf_count_text(s_, "a b", 3, nullptr, &longer), "_INIT");
  EXPECT_EQ(observations(s_), 3);
}

TEST_F(CApi, AFailureLeavesANullResultAndAMessageForItsOwnThread) {
  sheaf_store* second = s_;
  EXPECT_EQ(sheaf_open(path_.c_str(), nullptr, &second), SHEAF_LOCKED);
  EXPECT_EQ(second, nullptr);
  const std::string message = sheaf_last_error();
  std::thread([] { EXPECT_REFUSED(sheaf_close(nullptr), "store is null"); }).join();
  EXPECT_EQ(sheaf_last_error(), message);
}

TEST_F(CApi, NoExceptionGetsOutOfACallback) {
  const auto count_and_throw = [](void* store) -> int {
    sheaf_count(static_cast<sheaf_store*>(store), &kSentence, nullptr);
    throw 1;
  };
  EXPECT_EQ(sheaf_atomically(s_, count_and_throw, s_), SHEAF_UNEXPECTED);
  EXPECT_EQ(sheaf_atomically(
                s_, [](void*) { return 1; }, nullptr),
            SHEAF_CANCELLED);
  EXPECT_EQ(observations(s_), 3);
}

TEST_F(CApi, ResultsOutliveTheirStore) {
  Held<sheaf_words> words;
  Held<sheaf_pairs> pairs;
  EXPECT_OK(sheaf_add_pairs(s_, kIds + 2, kIds, kCounts + 2, kCounts + 1, 1));
  EXPECT_OK(sheaf_get_vocabulary(s_, &words.pointer));
  EXPECT_OK(sheaf_scan_pairs(s_, 1, SHEAF_NO_WORD, &pairs.pointer));
  sheaf_free(std::exchange(s_, nullptr));
  EXPECT_STREQ(words->texts[2], "sat");
  EXPECT_THAT(cells(pairs->counts, pairs->count), ElementsAre(1, 3));
  EXPECT_THAT(cells(pairs->mi, pairs->count), ElementsAre(::testing::IsNan(), 2));
}

TEST_F(CApi, ADumpNeitherOverwritesAFileNorLeavesHalfOfOne) {
  const std::string taken = dir_.write("taken", "mine"), dump = dir_ / "dump";
  EXPECT_OK(sheaf_checkpoint(s_, nullptr));
  EXPECT_EQ(sheaf_dump(path_.c_str(), taken.c_str(), nullptr), SHEAF_CONFLICT);
  EXPECT_EQ(sheaf::test::read_file(taken), "mine");
  EXPECT_NE(sheaf_dump((path_ + "2").c_str(), dump.c_str(), nullptr), SHEAF_OK);
  EXPECT_FALSE(std::filesystem::exists(dump));
}

TEST_F(CApi, ExportsAndImports) {
  const std::string table = dir_ / "pairs.csv";
  const char* const paths[] = {table.c_str()};
  sheaf_export_options options = SHEAF_EXPORT_OPTIONS_INIT;
  options.output = table.c_str();
  EXPECT_OK(sheaf_checkpoint(s_, nullptr));
  EXPECT_OK(sheaf_export_store(path_.c_str(), &options, nullptr));

  Held<sheaf_store> other;
  Held<sheaf_format_report> report;
  EXPECT_OK(sheaf_open_in_memory(nullptr, &other.pointer));
  EXPECT_OK(sheaf_import_files(other.pointer, paths, 1, nullptr, &report.pointer));
  EXPECT_EQ(report->pairs, 3);
  EXPECT_EQ(observations(other.pointer), 3);

  options.what = SHEAF_TABLE_CLASSES + 1;
  EXPECT_REFUSED(sheaf_export_store(path_.c_str(), &options, nullptr), "what");
}

TEST_F(CApi, ListsAndRemovesInputs) {
  const std::string folder = dir_ / "texts";
  const char* const paths[] = {folder.c_str()};
  const char* const globs[] = {"*.png", "*.log", nullptr};
  std::filesystem::create_directory(folder);
  std::ofstream(folder + "/a.txt") << "x y\n";
  std::ofstream(folder + "/b.log") << "y z\n";
  sheaf_text_options options = SHEAF_TEXT_OPTIONS_INIT;
  options.exclude = globs;
  EXPECT_OK(sheaf_count_files(s_, paths, 1, &options, SHEAF_MI_ALL, nullptr));

  Held<sheaf_inputs> inputs;
  EXPECT_OK(sheaf_get_inputs(s_, &inputs.pointer));
  ASSERT_EQ(inputs->count, 1);
  EXPECT_EQ(inputs->name[0], folder + "/a.txt");
  EXPECT_EQ(inputs->use[0], SHEAF_INPUT_USE_COUNTED);
  EXPECT_EQ(inputs->bytes[0], 4);

  sheaf_file_report report = SHEAF_FILE_REPORT_INIT;
  EXPECT_OK(sheaf_remove_files(s_, paths, 1, &options, SHEAF_MI_ALL, &report));
  EXPECT_EQ(report.tokens, 2);
  EXPECT_EQ(observations(s_), 3);
  EXPECT_EQ(sheaf_remove_files(s_, paths, 1, &options, SHEAF_MI_ALL, nullptr), SHEAF_CONFLICT);
}

TEST_F(CApi, MessagesNameCsCalls) {
  EXPECT_EQ(sheaf_cluster(s_, nullptr, nullptr, nullptr), SHEAF_NOT_READY);
  EXPECT_THAT(sheaf_last_error(), HasSubstr("sheaf_count_sections_in_files()"));
}

TEST_F(CApi, MergesAReader) {
  Held<sheaf_store> reader, other;
  EXPECT_OK(sheaf_checkpoint(s_, nullptr));
  EXPECT_OK(sheaf_open_reader(path_.c_str(), &reader.pointer));
  EXPECT_OK(sheaf_open_in_memory(nullptr, &other.pointer));
  EXPECT_OK(sheaf_merge(other.pointer, reader.pointer, 0));
  EXPECT_EQ(observations(other.pointer), 3);
}

}  // namespace
