// parse_beside STORE
// Parses each line of standard input by the newest checkpoint of a store that a learner may be
// writing, and prints its links.

#include <sheaf/engine.h>

#include <iostream>
#include <iterator>
#include <sstream>

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::cerr << "usage: parse_beside STORE\n";
    return 2;
  }
  const char* const path = argv[1];
  sheaf::Engine reader = sheaf::Engine::open(path, {.read_only = true});
  for (std::string line; std::getline(std::cin, line);) {
    reader.refresh();  // Moves on to the newest checkpoint, and returns its generation.
    std::istringstream in(line);
    const std::vector<std::string> words(std::istream_iterator<std::string>(in), {});
    const auto length = static_cast<std::uint32_t>(words.size());
    const sheaf::Parses parses = reader.parse({reader.find_words(words), {&length, 1}});
    for (const sheaf::Link& link : parses.links) {
      std::cout << words[link.left] << '-' << words[link.right] << '\n';
    }
  }
} catch (const std::exception& error) {
  std::cerr << "parse_beside: " << error.what() << '\n';
  return 1;
}
