#include "formats/blocks.h"

#include <array>
#include <condition_variable>
#include <future>
#include <map>
#include <queue>
#include <thread>
#include <utility>
#include <vector>

namespace sheaf::formats {
namespace {

constexpr std::size_t kBlockBytes = 1 << 20;
constexpr std::size_t kBlocks = 16;
constexpr std::size_t kWordsAhead = 12;

// Keeps the records of one stretch of text. A word's id here is its index in `mentions_`.
// Two threads' blocks must not share a cache line.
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

  // Takes about `size` bytes off the input. They end with a line if they can, and so mostly with a
  // record.
  void fill(Input& input, std::size_t size) {
    const std::string_view window = input.peek(size);
    ends_file_ = input.ended();
    const std::size_t last = ends_file_ ? window.npos : window.rfind('\n');
    text_ = last == window.npos ? window : window.substr(0, last + 1);
    lines_before_ = input.lines_passed();
    input.consume(text_.size());
  }

  // `carried` is what the block before left of its last record, and becomes what this one leaves.
  void read(const BlockReader& reader, std::string& carried) {
    own_bytes_ = text_.size();
    rest_ = text_.insert(0, carried);
    reader(rest_, ends_file_, *this);
    check_record_size(rest_.size());
    carried = rest_;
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
    const char* const record = text_.data() + text_.size() - rest;
    const char* const own = text_.data() + text_.size() - own_bytes_;
    LineCounter before = lines_before_;
    LineCounter carried;
    (record < own ? carried : before).pass({std::min(record, own), std::max(record, own)});
    return input.place(before.line() - (carried.line() - 1));
  }

  std::string text_;
  std::string_view rest_;
  bool ends_file_ = false;
  std::size_t own_bytes_ = 0;  // The rest of `text_`, at its start, was carried over.
  LineCounter lines_before_;   // Up to its own bytes.

  std::string spellings_;
  std::vector<Mention> mentions_;
  std::vector<WordId> ids_;
  std::vector<std::pair<WordId, double>> words_;
  std::vector<std::tuple<PairKey, double, std::optional<double>>> pairs_;
  std::vector<std::tuple<WordId, Disjunct, double>> sections_;
  std::vector<Membership> memberships_;
  std::map<std::string, std::uint64_t> skipped_;
};

// Does its tasks in order. One thread serves all blocks, since a scheduler leaves a brief thread on
// its maker's core.
class Worker {
 public:
  std::future<void> start(const std::function<void()>& work) {
    const std::scoped_lock lock(mutex_);
    has_task_.notify_one();
    return tasks_.emplace(work).get_future();
  }

 private:
  void serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (has_task_.wait(lock, stop, [&] { return !tasks_.empty(); }) && !stop.stop_requested()) {
      std::packaged_task<void()> task = std::move(tasks_.front());
      tasks_.pop();
      lock.unlock();
      task();
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any has_task_;
  std::queue<std::packaged_task<void()>> tasks_;
  std::jthread thread_{[this](const std::stop_token& stop) { serve(stop); }};
};

}  // namespace

void read_in_blocks(Input& input, Sink& sink, const BlockReader& read) {
  std::array<Block, kBlocks> blocks;
  std::array<std::future<void>, kBlocks> reading;
  std::string carried;
  Worker worker;
  std::size_t started = 0;
  std::size_t size = 1;  // Doubles, so that small files cross the seams between blocks too.
  bool ended = false;
  for (std::size_t done = 0; done < started || !ended; ++done) {
    for (; !ended && started < done + kBlocks; ++started) {
      Block& block = blocks[started % kBlocks];
      block.fill(input, size);
      size = std::min(2 * size, kBlockBytes);
      ended = block.ends_file();
      reading[started % kBlocks] = worker.start([&] { block.read(read, carried); });
    }
    Block& block = blocks[done % kBlocks];
    with_place([&] { reading[done % kBlocks].get(); }, [&] { return block.place(input); });
    block.deliver(input, sink);
  }
}

}  // namespace sheaf::formats
