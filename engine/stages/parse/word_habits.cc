#include "engine/stages/parse/word_habits.h"

#include <algorithm>
#include <cmath>

#include "engine/stages/parse/parse_plan.h"
#include "engine/text/unicode.h"
#include "kernels/parse_projective.cl.h"

namespace sheaf {
namespace {

// A word is common once it is more than one token in so many.
constexpr double kCommonFrom = 10'000;

// Added to the closings that were seen and to those expected, so that a rare word hardly leans.
constexpr double kPriorClosings = 5;

struct CachedHabits {
  std::vector<gpu::Column<double>> word_counts{};  // From which they were made.
  std::vector<std::uint8_t> marks{};
  gpu::Column<kernels::WordHabits> by_word{};
};

// Flags the ids from the end of `marks` up to `size`.
void extend_marks(const Vocabulary& vocabulary, std::size_t size,
                  std::vector<std::uint8_t>& marks) {
  for (std::size_t id = marks.size(); id < size; ++id) {
    const storage::WordEntry& entry = vocabulary.entries()[id];
    marks.push_back(!entry.is_class && text::is_punctuation(entry.text));
  }
}

// A class that has replaced words is what the earliest of them is, as that is likely to be common.
std::vector<std::uint8_t> marks_of(const Workspace& space) {
  std::vector<std::uint8_t> marks;
  extend_marks(space.vocabulary, space.context().words, marks);
  const std::vector<WordId>& map = *space.metadata.substitution_map;
  for (std::size_t id = map.size(); id-- > 0;) {
    if (!space.vocabulary.entries()[id].is_class) marks[index_of(map[id])] = marks[id];
  }
  return marks;
}

std::vector<std::uint64_t> count_followed(const Workspace& space,
                                          const std::vector<std::uint8_t>& marks) {
  gpu::Device& device = space.device;
  const auto marks_there = device.upload(marks, kParsing);
  const auto followed = device.zeros<std::uint64_t>(marks.size(), kParsing);
  for (const Segment& segment : space.pools.adjacent_pairs.segments()) {
    kernels::parse_projective::count_followed(device, {segment.size(), device.chunk()},
                                              segment.keys, segment.counts, marks_there, followed);
  }
  return device.download(followed);
}

// The host takes the logarithms, as for the penalties of distance.
std::vector<kernels::WordHabits> measure_habits(const Workspace& space,
                                                const std::vector<std::uint8_t>& marks) {
  const std::vector<double> counts = space.read_word_counts();
  const std::vector<std::uint64_t> followed = count_followed(space, marks);
  const auto closings_of = [&](std::size_t id) {
    return std::max(0.0, counts[id] - static_cast<double>(followed[id]));
  };
  double tokens = 0, closings = 0;
  for (std::size_t id = 0; id < counts.size(); ++id) {
    if (marks[id] != 0) continue;
    tokens += counts[id];
    closings += closings_of(id);
  }

  std::vector<kernels::WordHabits> habits(counts.size() + 1);
  for (std::size_t id = 0; id < counts.size(); ++id) {
    if (marks[id] != 0 || counts[id] == 0) continue;
    const double share = counts[id] / tokens;
    const double surplus = (closings_of(id) + kPriorClosings) / (share * closings + kPriorClosings);
    habits[id] = {kCommonWeight * std::max(0.0, std::log2(kCommonFrom * share)),
                  kLeanWeight * std::tanh(-0.5 * std::log2(surplus))};
  }
  return habits;
}

}  // namespace

Habits habits_of(const Workspace& space) {
  std::vector<gpu::Column<double>> word_counts;
  for (const Segment& segment : space.pools.word_counts.segments()) {
    word_counts.push_back(segment.counts);
  }
  CachedHabits& cached = space.pools.adjacent_pairs.cache<CachedHabits>();
  if (cached.by_word.empty() || cached.word_counts != word_counts) {
    std::vector<std::uint8_t> marks = marks_of(space);
    const gpu::Column by_word(space.device.upload(measure_habits(space, marks), kParsing));
    cached = {std::move(word_counts), std::move(marks), by_word};
  }
  std::vector<std::uint8_t> marks = cached.marks;
  extend_marks(space.vocabulary, space.vocabulary.size(), marks);
  return {space.device.upload(marks, kParsing), cached.by_word.load(),
          space.vocabulary.find(kWall)};
}

}  // namespace sheaf
