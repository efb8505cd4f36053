#include "formats/reading/blocks.h"

#include <array>
#include <exception>
#include <map>
#include <utility>
#include <vector>

#include "base/task_queue.h"

namespace sheaf::formats {
namespace {

constexpr std::size_t kBlockBytes = 1 << 20;
constexpr std::size_t kBlocks = 16;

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
  // record. Returns whether they end the file.
  bool fill(TextWindow& input, std::size_t size) {
    const std::string_view window = input.peek(size);
    ends_file_ = input.ended();
    const std::size_t last = ends_file_ ? window.npos : window.rfind('\n');
    text_ = last == window.npos ? window : window.substr(0, last + 1);
    lines_before_ = input.lines_passed();
    input.consume(text_.size());
    return ends_file_;
  }

  // `carried` is what the block before left of its last record, and becomes what this one leaves.
  void parse(const RecordParser& parser, std::string& carried) noexcept try {
    own_bytes_ = text_.size();
    rest_ = text_.insert(0, carried);
    parser(rest_, ends_file_, *this);
    check_record_size(rest_.size());
    carried = rest_;
  } catch (...) {
    failure_ = std::current_exception();
  }

  // Leaves the block empty, or throws what parsing it threw.
  void deliver(const TextWindow& input, Sink& sink) {
    if (failure_) {
      with_place([&] { std::rethrow_exception(failure_); },
                 [&] { return place(input, rest_.size()); });
    }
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
      sink.membership({id(member.word), id(member.word_class), member.weight, member.sense});
    }
    for (const auto& [reason, count] : skipped_) sink.skip(reason, count);
    [](auto&... all) { (all.clear(), ...); }(spellings_, mentions_, ids_, words_, pairs_, sections_,
                                             memberships_, skipped_);
  }

 private:
  struct Mention {
    Mention(std::size_t start, std::size_t bytes, std::size_t rest_bytes, bool of_class)
        : first(start), size(bytes), rest(rest_bytes), is_class(of_class) {}

    std::uint32_t first, size;  // In `spellings_`.
    std::uint32_t rest;         // The text's bytes from its record on.
    bool is_class;
  };

  void intern_all(Sink& sink) {
    for (const Mention& word : mentions_) {
      ids_.push_back(sink.intern({&spellings_[word.first], word.size}, word.is_class));
    }
  }

  std::string place(const TextWindow& input, std::size_t rest) const {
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
  std::exception_ptr failure_;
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

// Parses on another thread, up to kBlocks ahead of the delivery. One thread serves all blocks,
// since a scheduler leaves a brief thread on its maker's core.
void read_on_two_threads(TextWindow& input, Sink& sink, const RecordParser& parse,
                         std::string& carried) {
  std::array<Block, kBlocks> ring;
  TaskQueue parser;
  bool ended = false;
  for (TaskQueue::Ticket done = 0, filled = 0; done < filled || !ended; ++done) {
    while (!ended && filled < done + kBlocks) {
      Block& block = ring[filled % kBlocks];
      ended = block.fill(input, kBlockBytes);
      filled = parser.post([&] { block.parse(parse, carried); });
    }
    parser.wait(done + 1);
    ring[done % kBlocks].deliver(input, sink);
  }
}

}  // namespace

void read_in_blocks(TextWindow& input, Sink& sink, const RecordParser& parse) {
  // A small file needs no thread. The size doubles, so that it too crosses seams between blocks.
  std::string carried;
  Block block;
  for (std::size_t size = 1; size < kBlockBytes; size *= 2) {
    const bool ended = block.fill(input, size);
    block.parse(parse, carried);
    block.deliver(input, sink);
    if (ended) return;
  }
  read_on_two_threads(input, sink, parse, carried);
}

}  // namespace sheaf::formats
