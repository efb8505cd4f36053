#include "formats/blocks.h"

#include <array>
#include <condition_variable>
#include <future>
#include <map>
#include <thread>
#include <utility>
#include <vector>

namespace sheaf::formats {
namespace {

constexpr std::size_t kBlockBytes = 1 << 20;
constexpr std::size_t kWordsAhead = 12;

// Keeps the records of one stretch of text. A word's id here is its index in `mentions_`.
// The two threads' blocks must not share a cache line.
class alignas(128) Block final : public Sink {
 public:
  WordId intern(std::string_view text, bool is_class) override {
    mentions_.emplace_back(spellings_.size(), text.size(), rest_.size(), is_class);
    spellings_ += text;
    return WordId(mentions_.size() - 1);
  }

  void word(WordId word, double count) override { words_.emplace_back(word, count); }

  void pair(PairKey key, double count, std::optional<double> mi) override {
    pairs_.emplace_back(key, count, mi);
  }

  void section(WordId word, Disjunct disjunct, double count) override {
    sections_.emplace_back(word, std::move(disjunct), count);
  }

  void membership(const Membership& membership) override { memberships_.push_back(membership); }

  void skip(std::string_view reason, std::uint64_t count) override {
    skipped_[std::string(reason)] += count;
  }

  void take_window(const Input& input) {
    rest_ = text_ = input.window();
    ends_file_ = input.ended();
  }

  void set_lines_before(const LineCounter& lines) { lines_before_ = lines; }

  void read(const BlockReader& reader) {
    reader(rest_, ends_file_, *this);
    check_record_size(rest_.size());
  }

  // Leaves the block empty.
  void deliver(const Input& input, Sink& sink) {
    with_place([&] { intern_all(sink); },
               [&] { return place(input, mentions_[ids_.size()].rest); });
    const auto id = [&](WordId word) { return ids_[index_of(word)]; };
    for (const auto& [word, count] : words_) sink.word(id(word), count);
    for (const auto& [key, count, mi] : pairs_) sink.pair({id(key.left), id(key.right)}, count, mi);
    for (auto& [word, disjunct, count] : sections_) {
      for (Connector& connector : disjunct.connectors) connector.word = id(connector.word);
      sink.section(id(word), std::move(disjunct), count);
    }
    for (const Membership& member : memberships_) {
      sink.membership({id(member.word), id(member.word_class), member.weight});
    }
    for (const auto& [reason, count] : skipped_) sink.skip(reason, count);
    [](auto&... all) { (all.clear(), ...); }(spellings_, mentions_, ids_, words_, pairs_, sections_,
                                             memberships_, skipped_);
  }

  bool ends_file() const { return ends_file_; }
  std::size_t bytes_read() const { return text_.size() - rest_.size(); }
  std::string place(const Input& input) const { return place(input, rest_.size()); }

 private:
  struct Mention {
    Mention(std::size_t start, std::size_t bytes, std::size_t rest_bytes, bool of_class)
        : first(start), size(bytes), rest(rest_bytes), is_class(of_class) {}

    std::uint32_t first, size;  // In `spellings_`.
    std::uint32_t rest;         // The text's bytes from its record on.
    bool is_class;
  };

  std::string_view spelling(std::size_t i) const {
    return {&spellings_[mentions_[i].first], mentions_[i].size};
  }

  void intern_all(Sink& sink) {
    for (std::size_t i = 0; i < mentions_.size(); ++i) {
      if (i + kWordsAhead < mentions_.size()) sink.expect(spelling(i + kWordsAhead));
      ids_.push_back(sink.intern(spelling(i), mentions_[i].is_class));
    }
  }

  std::string place(const Input& input, std::size_t rest) const {
    LineCounter lines = lines_before_;
    lines.pass({text_.data(), text_.size() - rest});
    return input.place(lines.line());
  }

  std::string text_;
  std::string_view rest_;
  bool ends_file_ = false;
  LineCounter lines_before_;

  std::string spellings_;
  std::vector<Mention> mentions_;
  std::vector<WordId> ids_;
  std::vector<std::pair<WordId, double>> words_;
  std::vector<std::tuple<PairKey, double, std::optional<double>>> pairs_;
  std::vector<std::tuple<WordId, Disjunct, double>> sections_;
  std::vector<Membership> memberships_;
  std::map<std::string, std::uint64_t> skipped_;
};

// One thread for all blocks: a scheduler leaves a brief thread on its maker's core.
class Worker {
 public:
  std::future<void> start(const std::function<void()>& work) {
    const std::scoped_lock lock(mutex_);
    task_ = std::packaged_task(work);
    has_task_.notify_one();
    return task_.get_future();
  }

 private:
  void serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (has_task_.wait(lock, stop, [&] { return task_.valid(); })) std::exchange(task_, {})();
  }

  std::mutex mutex_;
  std::condition_variable_any has_task_;
  std::packaged_task<void()> task_;
  std::jthread thread_{[this](const std::stop_token& stop) { serve(stop); }};
};

}  // namespace

void read_in_blocks(Input& input, Sink& sink, const BlockReader& read) {
  std::array<Block, 2> blocks;
  Worker worker;
  Block* last = &blocks.front();
  for (Block* block = &blocks.back(); !last->ends_file(); std::swap(last, block)) {
    block->take_window(input);
    auto reading = worker.start([block, &read] { block->read(read); });
    last->deliver(input, sink);
    const std::size_t size = input.window().size();
    input.peek(size + std::min(size + 1, kBlockBytes));
    block->set_lines_before(input.lines_passed());
    with_place([&] { reading.get(); }, [&] { return block->place(input); });
    input.consume(block->bytes_read());
  }
  last->deliver(input, sink);
}

}  // namespace sheaf::formats
