// Pairs as keys and values, in an engine without a store.

#include <sheaf/engine.h>

#include <iostream>

int main() try {
  sheaf::Engine engine = sheaf::Engine::in_memory();
  const auto ids = engine.intern_words(std::vector<std::string>{"the", "cat", "sat"});
  const sheaf::WordId the = ids[0], cat = ids[1], sat = ids[2];

  const std::vector<std::uint32_t> lengths{3};
  engine.count({.tokens = ids, .lengths = lengths});
  engine.add_pairs(std::vector<sheaf::Pair>{{the, cat, 1.5}});
  engine.erase_pairs(std::vector<sheaf::PairKey>{{the, sat}});

  try {
    engine.atomically([&] {
      engine.set_pairs(std::vector<sheaf::Pair>{{cat, sat, 99}});
      engine.lookup("dog");  // Throws, which undoes the line above.
    });
  } catch (const sheaf::Error& error) {
    if (error.code() != sheaf::ErrorCode::not_found) throw;
  }

  engine.scan_pairs([](std::span<const sheaf::Pair> pairs) {
    for (const sheaf::Pair& pair : pairs) std::cout << pair.count << ' ';
  });
  std::cout << "make " << engine.info().observations << '\n';
} catch (const std::exception& error) {
  std::cerr << "key_values: " << error.what() << '\n';
  return 1;
}
