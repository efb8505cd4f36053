// Python's arguments as the library's. Views borrow from the object, which the caller keeps alive.
#pragma once

#include "call.h"
#include "sheaf/evaluate.h"
#include "sheaf/formats.h"
#include "sheaf/maintenance.h"

namespace sheaf::python {

inline constexpr std::array<std::string_view, 2> kCaseNames = {"lower", "keep"};
inline constexpr std::array<std::string_view, 2> kWeightNames = {"flat", "distance"};
inline constexpr std::array<std::string_view, 2> kSideNames = {"-", "+"};

// The memory of a contiguous array.
std::span<const std::byte> memory_of(nb::handle array);

void read(nb::handle from, bool& to);
void read(nb::handle from, std::uint32_t& to);
void read(nb::handle from, std::uint64_t& to);
void read(nb::handle from, double& to);
void read(nb::handle from, std::string_view& to);  // A str, or bytes.
void read(nb::handle from, std::string& to);
void read(nb::handle from, std::filesystem::path& to);
void read(nb::handle from, MiPass& to);
void read(nb::handle from, ParseMethod& to);
void read(nb::handle from, Disjunct& to);
void read(nb::handle from, Observer& to);

// From tuples.
void read(nb::handle from, WordRange& to);
void read(nb::handle from, Sentences& to);
void read(nb::handle from, Links& to);
void read(nb::handle from, DenseMatrix& to);

// From dicts of the keywords in sheaf/options.py. One that is missing or None keeps its default.
void read(nb::handle from, OpenOptions& to);
void read(nb::handle from, Rules& to);
void read(nb::handle from, TextOptions& to);
void read(nb::handle from, CountOptions& to);
void read(nb::handle from, FileOptions& to);
void read(nb::handle from, StrongestOptions& to);
void read(nb::handle from, HistogramOptions& to);
void read(nb::handle from, PairFilter& to);
void read(nb::handle from, TrimOptions& to);
void read(nb::handle from, ParseOptions& to);
void read(nb::handle from, SectionFileOptions& to);
void read(nb::handle from, SimilarOptions& to);
void read(nb::handle from, DenseOptions& to);
void read(nb::handle from, ClusterOptions& to);
void read(nb::handle from, LearnOptions& to);
void read(nb::handle from, TreebankOptions& to);
void read(nb::handle from, RatingOptions& to);
void read(nb::handle from, SnapshotOptions& to);
void read(nb::handle from, formats::ExportOptions& to);
void read(nb::handle from, formats::ImportOptions& to);

struct ParseFileOptions {
  TextOptions text{};
  ParseOptions parse{};
};
void read(nb::handle from, ParseFileOptions& to);

// The array has T's layout; see sheaf/records.py.
template <class T>
void read(nb::handle from, std::span<const T>& to) {
  const std::span<const std::byte> memory = memory_of(from);
  to = {reinterpret_cast<const T*>(memory.data()), memory.size() / sizeof(T)};
}

template <class T>
void read(nb::handle from, std::vector<T>& to) {
  for (const nb::handle item : from) read(item, to.emplace_back());
}

}  // namespace sheaf::python
