// Engines in each shape that work can take on a device.
#pragma once

#include <random>

#include "engine/state/core.h"
#include "tests/sections/model.h"
#include "tests/support/support.h"

namespace sheaf::test {

struct Shape {
  const char* name;
  bool wide;
  std::size_t budget;
};

inline constexpr std::size_t kTinyBudget = 256 << 10;
inline constexpr Shape kShapes[] = {{"Narrow", false, 0},
                                    {"Wide", true, 0},
                                    {"NarrowTiny", false, kTinyBudget},
                                    {"WideTiny", true, kTinyBudget}};

inline void PrintTo(const Shape& shape, std::ostream* out) { *out << shape.name; }

// With an empty path there is no store.
inline Engine open_engine(const Shape& shape, const std::filesystem::path& store = {},
                          const Observer& observer = {}, const gpu::Fault& fault = {}) {
  return Engine(std::make_unique<detail::Core>(
      store, OpenOptions{.device_memory = shape.budget, .observer = observer},
      detail::Seams{.device_fault = fault, .wide = shape.wide}));
}

#define SHEAF_IN_EVERY_SHAPE(Suite)                                                   \
  class Suite : public ::testing::TestWithParam<Shape> {}; /* NOLINT: it is a name */ \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::ValuesIn(kShapes),                     \
                           ::testing::PrintToStringParamName())

// Less under Oclgrind, and more in long mode.
inline std::size_t scaled(std::size_t size) {
  return simulated_device() ? size / 20 + 1 : long_mode() ? 10 * size : size;
}

// Interns w0, w1 and so on.
inline std::vector<WordId> add_words(Engine& engine, std::size_t count) {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < count; ++i) texts.push_back("w" + std::to_string(i));
  return engine.intern_words(texts);
}

inline std::vector<WordId> add_classes(Engine& engine, std::size_t count) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < count; ++i) names.push_back("c" + std::to_string(i));
  return engine.intern_classes(names);
}

class Random {
 public:
  explicit Random(std::uint64_t seed) : bits_(seed) {}

  std::uint32_t below(std::size_t limit) { return bits_() % limit; }

  // Low ids are far more likely, as frequent words are.
  WordId word(std::size_t words) { return WordId{below(below(below(words) + 1) + 1)}; }

  Disjunct disjunct(std::size_t words) {
    if (below(10) == 0) return {.hash = make_key(below(4) - 2, below(8) - 4)};
    Disjunct made;
    for (std::size_t n = 1 + below(4); n > 0; --n) {
      made.connectors.push_back({word(words), below(2) == 0 ? Side::left : Side::right});
    }
    return made;
  }

  std::vector<Disjunct> disjuncts(std::size_t count, std::size_t words) {
    std::vector<Disjunct> made;
    while (made.size() < count) made.push_back(disjunct(words));
    return made;
  }

  // Links come in any order and direction, some twice, and leave some positions out.
  Parsed parsed(std::size_t sentences, std::size_t words) {
    Parsed made;
    while (made.lengths.size() < sentences) {
      std::vector<WordId> tokens(below(12));
      for (WordId& token : tokens) token = word(words);
      std::vector<Link> links(tokens.size() < 2 ? 0 : below(2 * tokens.size()));
      for (Link& link : links) {
        link.left = below(tokens.size());
        link.right = (link.left + 1 + below(tokens.size() - 1)) % tokens.size();
      }
      made.add(tokens, links);
    }
    return made;
  }

  // Up to two classes for each id, often of the same weight.
  std::vector<Membership> memberships(std::size_t ids, std::span<const WordId> classes) {
    std::vector<Membership> made;
    for (std::uint32_t id = 0; id < ids; ++id) {
      const std::size_t first = below(classes.size());
      for (std::size_t n = below(3); n > 0; --n) {
        made.push_back({WordId{id}, classes[(first + n) % classes.size()], 1.0 + below(2)});
      }
    }
    return made;
  }

 private:
  std::mt19937_64 bits_;
};

}  // namespace sheaf::test
