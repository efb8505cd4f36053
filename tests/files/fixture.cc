#include "tests/files/fixture.h"

#include <fcntl.h>
#include <unistd.h>

#include <cmath>
#include <random>

namespace sheaf::test {

Contents::Contents(const View& view) : words(view.words()) {
  view.scan_pairs([&](std::span<const Pair> batch) {
    for (const Pair& pair : batch) {
      pairs.emplace_back(pair.left, pair.right, pair.count,
                         std::isnan(pair.mi) ? std::nullopt : std::optional(pair.mi));
    }
  });
  std::vector<Section> found;
  std::vector<DisjunctId> ids;
  view.scan_sections([&](auto batch) { found.insert(found.end(), batch.begin(), batch.end()); });
  if (found.empty()) return;
  std::ranges::transform(found, std::back_inserter(ids), &Section::disjunct);
  const std::vector<Disjunct> disjuncts = view.disjuncts(ids);
  for (std::size_t i = 0; i < found.size(); ++i) {
    std::string name = words[index_of(found[i].word)].text + ":";
    for (const Connector& connector : disjuncts[i].connectors) {
      name +=
          " " + words[index_of(connector.word)].text + (connector.side == Side::left ? "-" : "+");
    }
    sections[name] = found[i].count;
  }
}

void PrintTo(const Contents& contents, std::ostream* out) {
  double tokens = 0;
  for (const Word& word : contents.words) tokens += word.count;
  *out << tokens << " tokens, " << contents.words.size() << " words, " << contents.pairs.size()
       << " pairs, " << contents.sections.size() << " sections";
}

std::string random_lines(unsigned seed, std::size_t lines) {
  std::mt19937 random(seed);
  std::string text;
  while (lines-- > 0) {
    for (auto words = 1 + random() % 9; words-- > 0;) {
      text += "word" + std::to_string(random() % (1 + random() % 40)) + " ";
    }
    text += ".\n";
  }
  return text;
}

Pipe::Pipe(std::string_view bytes) {
  std::array<int, 2> ends{};
  EXPECT_EQ(pipe2(ends.data(), O_NONBLOCK), 0);
  fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);
  EXPECT_EQ(write(ends[1], bytes.data(), bytes.size()), std::ssize(bytes));
  close(ends[1]);
  read_end_ = ends[0];
}

Pipe::~Pipe() { close(read_end_); }

OpenOptions StoreTest::options() {
  const Observer observer{
      [this](const Progress& progress) { return !on_progress || on_progress(progress); },
      [this](std::string_view notice) { notices.append(notice) += '\n'; }};
  return {.start_in_background = true, .profile = true, .observer = observer};
}

Engine StoreTest::open(std::string_view name) { return Engine::open(dir / name, options()); }
Engine StoreTest::in_memory() { return Engine::in_memory(options()); }

bool StoreTest::is_stopped(std::size_t nth, const std::function<void()>& job) {
  // Reports before the first block come by the clock, and are not counted.
  on_progress = [nth](const Progress& progress) mutable {
    return progress.done == 0 || --nth != 0;
  };
  bool stopped = false;
  try {
    job();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::cancelled) throw;
    stopped = true;
  }
  on_progress = {};
  return stopped;
}

::testing::AssertionResult StoreTest::is_refused(const Engine& engine, std::string_view part,
                                                 const std::function<void()>& job, ErrorCode code) {
  const auto state = [&] {
    return std::tuple(Contents(engine), engine.info().generation, engine.inputs().size());
  };
  const auto before = state();
  if (auto thrown = throws(code, part, job); !thrown) return thrown;
  return ::testing::AssertionResult(state() == before) << "the store has changed";
}

double StoreTest::count_of(const View& view, const std::string& left, const std::string& right) {
  const std::vector<WordId> ids = view.find_words(std::array{left, right});
  if (ids[0] == kNoWord || ids[1] == kNoWord) return 0;
  return view.get_pairs(std::array{PairKey{ids[0], ids[1]}})[0].count;
}

}  // namespace sheaf::test
