// learner STORE FILE [LINES]
// Counts a file of one sentence a line, or the next LINES of it. Its place in the file is saved
// with the counts, so however a run ends, the next one goes on from the last checkpoint.

#include <sheaf/engine.h>

#include <fstream>
#include <iostream>

namespace {

constexpr long kLinesPerCheckpoint = 4;  // A real learner would take some hundred thousand.

void count_lines(sheaf::Engine& engine, std::istream& text, long most) {
  const std::string saved = engine.learner_state();
  const long first = saved.empty() ? 0 : std::stol(saved);
  std::cout << "starting after line " << first << '\n';

  std::string line;
  for (long number = 1; number - first <= most && std::getline(text, line); ++number) {
    if (number <= first) continue;
    engine.count_text(line);
    engine.set_learner_state(std::to_string(number));
    if (number % kLinesPerCheckpoint == 0) engine.start_checkpoint();
  }
}

void show_strongest_pair(const sheaf::View& store) {
  const std::vector<sheaf::Word> words = store.words();
  for (const sheaf::Pair& pair : store.strongest_pairs({.top = 1, .min_count = 3})) {
    std::cout << words[index_of(pair.left)].text << ' ' << words[index_of(pair.right)].text << ": "
              << pair.count << " of " << store.info().observations << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::ifstream text(argc > 2 ? argv[2] : "");
  if (!text) {
    std::cerr << "usage: learner STORE FILE [LINES], with a FILE that can be read\n";
    return 2;
  }
  try {
    sheaf::Engine engine = sheaf::Engine::open(argv[1]);
    count_lines(engine, text, argc > 3 ? std::stol(argv[3]) : std::numeric_limits<long>::max());
    engine.compute_mi();
    engine.close();
    show_strongest_pair(sheaf::Reader::open(argv[1]));
  } catch (const std::exception& error) {
    std::cerr << "learner: " << error.what() << '\n';
    return 1;
  }
}
