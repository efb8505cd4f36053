// What the rows work on: the tokenized text in $TOKENIZED, and the raw text under $NOVELS. All of
// it is made when first needed.
#pragma once

#include "bench/harness.h"
#include "sheaf/engine.h"

namespace sheaf::bench {

std::filesystem::path tokenized_text();
std::filesystem::path raw_text();

struct Corpus {
  std::vector<std::string> words;
  std::vector<WordId> tokens;
  std::vector<std::uint32_t> lengths;

  Sentences sentences() const { return {tokens, lengths}; }
};
const Corpus& corpus();

// A new engine with the corpus's words; and one with its pairs and their MI too. In memory, unless
// given a store.
Engine engine_with_words(const std::filesystem::path& store = {}, const OpenOptions& options = {});
Engine counted_engine(const std::filesystem::path& store = {});

// These are shared, so a row must leave them as they were.
Engine& counted();
const std::vector<Pair>& counted_pairs();
const Parses& planar_parses();
Engine& with_sections();        // Those of the planar parses, and no pairs.
Engine& with_adjacent_pairs();  // As counted(), and with those too.

void and_take_back(Engine& engine, const Trial::Work& change);

// Times `change` from the same state each time, and takes it back. Returns `answer` of its result.
Answer time_change(Trial& trial, Engine& engine, const Trial::Work& change,
                   const std::function<Answer(const Engine&)>& answer);

// Waits until the device has done all that the engine was given.
void finish(const Engine& engine);

bool on_gpu();

// Of the profile's steps whose names begin so.
ProfileStep sum_of_steps(const Engine& engine, std::string_view prefix);

std::vector<Pair> all_pairs(const View& store);

// The keys and counts exactly, and the MI as a sum.
Answer answer_of_pairs(std::span<const Pair> pairs);
inline Answer pairs_in(const View& store) { return answer_of_pairs(all_pairs(store)); }

// The same by the words' text, whatever their ids.
Answer pairs_by_text(const View& store);

std::uint64_t digest_of_bytes(std::span<const std::byte> bytes);
template <class Array>
std::uint64_t digest_of(const Array& values) {
  return digest_of_bytes(std::as_bytes(std::span(values)));
}

}  // namespace sheaf::bench
