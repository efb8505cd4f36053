#include "indexed_store.h"

#include <fmt/format.h>

#include <cstring>

namespace sheaf::legacy {
namespace {

// The learner's state is this, then an index and its class for each assignment.
constexpr std::string_view kStateTag = "gpu-atomspace 1\n";
using Assignment = std::array<std::uint32_t, 2>;
constexpr std::size_t kMostAssignments = 2'000'000;  // What a learner's state has room for.

}  // namespace

IndexedStore::IndexedStore(const std::filesystem::path& folder)
    : engine_(folder.empty() ? Engine::in_memory() : Engine::open(folder)) {
  if (engine_.info().vocabulary > 0 && !engine_.learner_state().starts_with(kStateTag)) {
    throw Error(ErrorCode::conflict,
                fmt::format("{} was not made by this library; set SHEAF_STORE to another folder",
                            folder.string()));
  }
  engine_.set_rules({.unordered = true});
  note_entries(engine_.words());
  load_assignments();
}

void IndexedStore::note_entries(const std::vector<Word>& added) {
  for (const Word& word : added) {
    const WordId entry{static_cast<std::uint32_t>(indices_.size())};
    const std::uint32_t index = word.is_class ? std::stoul(word.text) : registered_.size();
    indices_.push_back(index);
    if (word.is_class) {
      classes_[index] = entry;
    } else {
      registered_.push_back(entry);
    }
    if (index < registered_.size() && classes_.contains(index))
      registered_[index] = classes_[index];
  }
}

void IndexedStore::load_assignments() {
  const std::string state = engine_.learner_state();
  Assignment assignment{};
  for (std::size_t at = kStateTag.size(); at + sizeof assignment <= state.size();
       at += sizeof assignment) {
    std::memcpy(assignment.data(), &state[at], sizeof assignment);
    assignments_[assignment[0]] = assignment[1];
  }
}

void IndexedStore::checkpoint() {
  std::string state(kStateTag);
  for (const auto& [index, word_class] : assignments_) {
    const Assignment assignment{index, word_class};
    state.append(reinterpret_cast<const char*>(assignment.data()), sizeof assignment);
  }
  engine_.set_learner_state(state);
  engine_.checkpoint();
}

WordId IndexedStore::entry_at(std::uint32_t index) const {
  if (index < registered_.size()) return registered_[index];
  if (const auto found = classes_.find(index); found != classes_.end()) return found->second;
  throw Error(ErrorCode::invalid_argument,
              fmt::format("the index {} is neither one of the {} registered words nor a class",
                          index, registered_.size()));
}

void IndexedStore::register_words(std::span<const std::uint64_t> hashes,
                                  std::span<std::uint32_t> indices) {
  std::vector<std::string> texts;
  for (const std::uint64_t hash : hashes) texts.push_back(fmt::format("{:016x}", hash));
  const std::vector<WordId> entries = engine_.intern_words(texts);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (index_of(entries[i]) == indices_.size()) note_entries({Word{}});
    indices[i] = index_at(entries[i]);
  }
}

std::vector<Word> IndexedStore::intern_classes(const std::set<std::uint32_t>& indices) {
  std::vector<std::string> names;
  std::vector<Word> added;
  for (const std::uint32_t index : indices) {
    names.push_back(std::to_string(index));
    added.push_back({names.back(), true});
  }
  engine_.intern_classes(names);
  return added;
}

void IndexedStore::assign(std::span<const std::uint32_t> words,
                          std::span<const std::uint32_t> classes) {
  std::set<std::uint32_t> unknown, newly_assigned;
  for (std::size_t i = 0; i < words.size(); ++i) {
    entry_at(words[i]);
    if (classes[i] == 0) continue;
    if (classes[i] >= registered() && !classes_.contains(classes[i])) unknown.insert(classes[i]);
    if (!assignments_.contains(words[i])) newly_assigned.insert(words[i]);
  }
  if (assignments_.size() + newly_assigned.size() > kMostAssignments) {
    throw Error(
        ErrorCode::invalid_argument,
        fmt::format(
            "at most {} words can have a class at once; substitute, then give those class 0",
            kMostAssignments));
  }
  note_entries(intern_classes(unknown));
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (classes[i] == 0 || classes[i] == words[i]) {
      assignments_.erase(words[i]);
    } else {
      assignments_[words[i]] = classes[i];
    }
  }
}

// Only a class can have members, so each word that has any is first renamed to a class. That is a
// substitution of its own, which keeps it out of the report.
void IndexedStore::turn_words_into_classes() {
  std::set<std::uint32_t> words;
  for (const auto& [index, word_class] : assignments_) {
    if (!classes_.contains(word_class)) words.insert(word_class);
  }
  if (words.empty()) return;
  std::vector<Membership> renames;
  renames.reserve(words.size());
  for (const std::uint32_t index : words) {
    renames.push_back({entry_at(index), WordId(indices_.size() + renames.size())});
  }
  std::vector<Word> added;
  engine_.atomically([&] {
    added = intern_classes(words);
    engine_.set_memberships(renames);
    engine_.substitute();
  });
  note_entries(added);
}

SubstitutionReport IndexedStore::substitute() {
  if (assignments_.empty()) return {};
  turn_words_into_classes();
  std::vector<Membership> memberships;
  for (const auto& [index, word_class] : assignments_) {
    memberships.push_back({entry_at(index), entry_at(word_class)});
  }
  engine_.set_memberships(memberships);
  return engine_.substitute();
}

}  // namespace sheaf::legacy
