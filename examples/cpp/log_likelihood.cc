// log_likelihood KERNEL_FILE TEXT_FILE
// Scores every pair with a kernel of its own, which reads the engine's pool in place.

#include <sheaf/engine.h>
#include <sheaf/kernel.h>

#include <algorithm>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("give a kernel file and a text file");
  sheaf::Engine engine = sheaf::Engine::in_memory();
  const auto program = sheaf::Program::open(argv[1], sheaf::KernelQueue::open(engine));
  engine.count_files({argv[2]}, {.text = {.rules = {.window = 1}}});  // While the program builds.

  double best_score = 0;
  std::uint64_t best_key = 0;
  const sheaf::PoolColumns pairs = sheaf::pair_columns(engine);
  for (const sheaf::PoolSegment& segment : pairs.segments) {
    // The sums are looked up by word, so the keys give the work size.
    sheaf::KernelFuture future = program.submit("log_likelihood",
                                                {sheaf::Output{}, segment.keys, segment.counts,
                                                 pairs.left_sums, pairs.right_sums, pairs.total},
                                                segment.keys.size());
    const auto scores = std::get<std::vector<double>>(future.get()[0]);

    const auto best = std::ranges::max_element(scores);
    if (*best <= best_score) continue;
    best_score = *best;
    best_key = std::get<std::vector<std::uint64_t>>(segment.keys.read())[best - scores.begin()];
  }
  if (best_score == 0) throw std::runtime_error("no pair stands out; give a longer text");
  const auto words = engine.words(
      std::vector{sheaf::WordId(best_key >> 32), sheaf::WordId(best_key & 0xFFFFFFFF)});
  std::cout << words[0].text << ' ' << words[1].text << ": " << best_score << '\n';
} catch (const std::exception& error) {
  std::cerr << "log_likelihood: " << error.what() << '\n';
  return 1;
}
