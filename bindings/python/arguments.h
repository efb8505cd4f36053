// Python's arguments as the library's. Views borrow from the object, which the caller keeps alive.
#pragma once

#include "call.h"
#include "sheaf/fields.h"

namespace sheaf::python {

inline constexpr std::array<std::string_view, 2> kSideNames = {"-", "+"};

// The memory of a contiguous array.
std::span<const std::byte> memory_of(nb::handle array);

void read(nb::handle from, bool& to);
void read(nb::handle from, std::uint32_t& to);
void read(nb::handle from, std::uint64_t& to);
void read(nb::handle from, float& to);
void read(nb::handle from, double& to);
void read(nb::handle from, std::string_view& to);  // A str, or bytes.
void read(nb::handle from, std::string& to);
void read(nb::handle from, std::filesystem::path& to);
void read(nb::handle from, std::chrono::seconds& to);
void read(nb::handle from, WordId& to);
void read(nb::handle from, Disjunct& to);
void read(nb::handle from, Observer& to);

// From tuples.
void read(nb::handle from, WordRange& to);
void read(nb::handle from, Sentences& to);
void read(nb::handle from, Links& to);
void read(nb::handle from, DenseMatrix& to);

// The place of `from` among the names.
std::size_t index_among(nb::handle from, std::span<const std::string_view> names);

template <HasChoices Enum>
void read(nb::handle from, Enum& to) {
  to = static_cast<Enum>(index_among(from, choices_of(to)));
}

template <class T>
void read(nb::handle from, std::optional<T>& to) {
  read(from, to.emplace());
}

template <class T>
void read(nb::handle from, std::vector<T>& to) {
  if (PyUnicode_Check(from.ptr())) return read(from, to.emplace_back());  // One, not its letters.
  for (const nb::handle item : from) read(item, to.emplace_back());
}

// Fills options from a dict of keywords. One that is missing or None keeps its default.
class Keywords {
 public:
  explicit Keywords(nb::handle given) : given_(nb::borrow<nb::dict>(given)) {}

  // Refuses a keyword that none of the structs has.
  template <HasFields... Options>
  void fill(Options&... options) {
    if (given_.empty()) return;
    const auto fill_one = [&]<class T>(T& value, const Field& field) {
      if constexpr (!std::is_pointer_v<T>) {
        take(field.keyword, [&](nb::handle given) { read(given, value); });
      }
    };
    (for_each_option(options, fill_one), ...);
    refuse_the_rest();
  }

 private:
  void take(std::string_view keyword, const std::function<void(nb::handle)>& read_value);
  void refuse_the_rest() const;

  nb::dict given_;
  std::vector<std::string_view> known_;
};

template <HasFields Options>
void read(nb::handle from, Options& to) {
  Keywords(from).fill(to);
}

struct ParseFileOptions {
  TextOptions text{};
  ParseOptions parse{};
};
inline void read(nb::handle from, ParseFileOptions& to) { Keywords(from).fill(to.text, to.parse); }

// The array has T's layout; see sheaf/records.py.
template <class T>
void read(nb::handle from, std::span<const T>& to) {
  const std::span<const std::byte> memory = memory_of(from);
  to = {reinterpret_cast<const T*>(memory.data()), memory.size() / sizeof(T)};
}

}  // namespace sheaf::python
