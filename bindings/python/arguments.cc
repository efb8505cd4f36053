#include "arguments.h"

#include <algorithm>

namespace sheaf::python {
namespace {

using Names = std::span<const std::string_view>;

[[noreturn]] void refuse(nb::handle value, const std::string& wanted) {
  throw Error(ErrorCode::invalid_argument,
              "expected " + wanted + ", but got " + nb::repr(value).c_str());
}

template <class T>
void read_number(nb::handle from, T& to, const char* wanted) {
  if (!nb::try_cast(from, to)) refuse(from, wanted);
}

// The names are in the order of the enumeration.
template <class Enum>
void read_name(nb::handle from, Enum& to, Names names) {
  const auto found = std::ranges::find(names, std::string_view(nb::str(from).c_str()));
  if (found == names.end()) {
    std::string wanted = "one of";
    for (const std::string_view name : names) wanted.append(" '").append(name).append("'");
    refuse(from, wanted);
  }
  to = static_cast<Enum>(found - names.begin());
}

// Fills fields from keyword arguments, and refuses those that no field took.
class Keywords {
 public:
  explicit Keywords(nb::handle given) : given_(nb::borrow<nb::dict>(given)) {}

  template <class T, class... Choices>
  Keywords& take(const char* name, T& field, const Choices&... names) {
    if (given_.empty() || !given_.contains(name)) return *this;
    taken_.emplace_back(name);
    try {
      if (const nb::object value = given_[name]; !value.is_none()) set(value, field, names...);
    } catch (const Error& error) {
      throw Error(error.code(), std::string(name) + ": " + error.what());
    }
    return *this;
  }

  Keywords& take(Rules& rules) {
    take("case", rules.letter_case, kCaseNames).take("wall", rules.wall);
    take("window", rules.window).take("weight", rules.weight, kWeightNames);
    return take("unordered", rules.unordered);
  }

  Keywords& take(TextOptions& text) {
    take(text.rules).take("tokenized", text.tokenized).take("encoding", text.encoding);
    return take("threads", text.threads);
  }

  Keywords& take(FileOptions& files) {
    std::uint32_t seconds = files.checkpoint_interval.count();
    take("checkpoint_tokens", files.checkpoint_tokens).take("checkpoint_seconds", seconds);
    files.checkpoint_interval = std::chrono::seconds(seconds);
    return take(files.text).take("again", files.again).take("map_words", files.map_words);
  }

  Keywords& take(ParseOptions& parse) {
    take("method", parse.method).take("penalty", parse.penalty).take("unseen", parse.unseen);
    return take("max_length", parse.max_length).take("map_words", parse.map_words);
  }

  Keywords& take(VectorOptions& vectors) {
    constexpr std::string_view kFeatures[] = {"connectors", "disjuncts"};
    constexpr std::string_view kWeightings[] = {"raw", "sqrt", "ppmi"};
    take("over", vectors.over, kFeatures).take("weighting", vectors.weighting, kWeightings);
    return take("min_count", vectors.min_count).take("min_squared_norm", vectors.min_squared_norm);
  }

  Keywords& take(Measure& measure) {
    constexpr std::string_view kMeasures[] = {"cosine", "mi", "ranked-mi"};
    return take("measure", measure, kMeasures);
  }

  Keywords& take(ClusterOptions& cluster) {
    take(cluster.vectors).take("classes", cluster.classes).take("threshold", cluster.threshold);
    return take("seed", cluster.seed);
  }

  void finish() const {
    for (const auto& [key, value] : given_) {
      const std::string name = nb::str(key).c_str();
      if (std::ranges::find(taken_, name) == taken_.end()) {
        throw nb::type_error(("unexpected keyword argument '" + name + "'").c_str());
      }
    }
  }

 private:
  template <class T, class... Choices>
  static void set(nb::handle value, std::optional<T>& field, const Choices&... names) {
    set(value, field.emplace(), names...);
  }

  template <class T, class... Choices>
  static void set(nb::handle value, T& field, const Choices&... names) {
    if constexpr (sizeof...(names) == 0) {
      read(value, field);
    } else {
      read_name(value, field, names...);
    }
  }

  nb::dict given_;
  std::vector<std::string_view> taken_;
};

WordId read_word(nb::handle from) {
  std::uint32_t id = 0;
  read(from, id);
  return WordId{id};
}

}  // namespace

std::span<const std::byte> memory_of(nb::handle array) {
  Py_buffer buffer;
  if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_SIMPLE) != 0) throw nb::python_error();
  const std::span memory(static_cast<const std::byte*>(buffer.buf), buffer.len);
  PyBuffer_Release(&buffer);
  return memory;
}

void read(nb::handle from, bool& to) { read_number(from, to, "True or False"); }
void read(nb::handle from, std::uint32_t& to) { read_number(from, to, "an int from 0 to 2**32-1"); }
void read(nb::handle from, std::uint64_t& to) { read_number(from, to, "an int from 0 to 2**64-1"); }
void read(nb::handle from, double& to) { read_number(from, to, "a number"); }

void read(nb::handle from, std::string_view& to) {
  Py_ssize_t size = 0;
  if (PyBytes_Check(from.ptr())) {
    to = {PyBytes_AsString(from.ptr()), std::size_t(PyBytes_Size(from.ptr()))};
  } else if (!PyUnicode_Check(from.ptr())) {
    refuse(from, "a str");
  } else if (const char* utf8 = PyUnicode_AsUTF8AndSize(from.ptr(), &size)) {
    to = {utf8, std::size_t(size)};
  } else {
    throw nb::python_error();
  }
}

void read(nb::handle from, std::string& to) {
  std::string_view text;
  read(from, text);
  to = text;
}

void read(nb::handle from, std::filesystem::path& to) {
  PyObject* bytes = nullptr;
  if (PyUnicode_FSConverter(from.ptr(), &bytes) == 0) throw nb::python_error();
  to = nb::steal<nb::bytes>(bytes).c_str();
}

void read(nb::handle from, MiPass& to) {
  constexpr std::string_view kPasses[] = {"all", "dirty", "none"};
  read_name(from, to, kPasses);
}

void read(nb::handle from, ParseMethod& to) {
  constexpr std::string_view kMethods[] = {"mst", "planar", "mpg", "pmfg"};
  read_name(from, to, kMethods);
}

void read(nb::handle from, Disjunct& to) {
  for (const nb::handle connector : nb::object(from.attr("connectors"))) {
    to.connectors.push_back({read_word(connector[0])});
    read_name(connector[1], to.connectors.back().side, kSideNames);
  }
  read(from.attr("hash"), to.hash);
}

void read(nb::handle from, Observer& to) { to = observer_of(from); }
void read(nb::handle from, WordRange& to) { to = {read_word(from[0]), read_word(from[1])}; }

void read(nb::handle from, Sentences& to) {
  read(from[0], to.tokens);
  read(from[1], to.lengths);
}

void read(nb::handle from, Links& to) {
  read(from[0], to.links);
  read(from[1], to.counts);
}

void read(nb::handle from, DenseMatrix& to) {
  read(from[0], to.values);
  read(from[1], to.columns);
}

void read(nb::handle from, Rules& to) { Keywords(from).take(to).finish(); }
void read(nb::handle from, TextOptions& to) { Keywords(from).take(to).finish(); }
void read(nb::handle from, FileOptions& to) { Keywords(from).take(to).finish(); }
void read(nb::handle from, ParseOptions& to) { Keywords(from).take(to).finish(); }
void read(nb::handle from, ClusterOptions& to) { Keywords(from).take(to).finish(); }

void read(nb::handle from, OpenOptions& to) {
  Keywords given(from);
  given.take("create", to.create).take("device", to.device).take("profile", to.profile);
  given.take("device_memory", to.device_memory).finish();
}

void read(nb::handle from, CountOptions& to) {
  Keywords(from).take("window", to.window).take("map_words", to.map_words).finish();
}

void read(nb::handle from, StrongestOptions& to) {
  std::uint32_t word = index_of(to.word);
  Keywords(from).take("word", word).take("top", to.top).take("min_count", to.min_count).finish();
  to.word = WordId{word};
}

void read(nb::handle from, HistogramOptions& to) {
  Keywords(from).take("low", to.low).take("high", to.high).take("bins", to.bins).finish();
}

void read(nb::handle from, PairFilter& to) {
  Keywords(from).take("mi_above", to.mi_above).take("min_count", to.min_count).finish();
}

void read(nb::handle from, TrimOptions& to) {
  Keywords(from).take("min_count", to.min_count).take("min_word_count", to.min_word_count).finish();
}

void read(nb::handle from, ParseFileOptions& to) {
  Keywords(from).take(to.text).take(to.parse).finish();
}

void read(nb::handle from, SectionFileOptions& to) {
  constexpr std::string_view kFormats[] = {"ull", "conllu"};
  Keywords given(from);
  given.take(to.files).take(to.parse).take("parsed", to.parsed, kFormats);
  given.take("replace", to.replace).finish();
}

void read(nb::handle from, SimilarOptions& to) {
  std::uint32_t word = index_of(to.word);
  Keywords given(from);
  given.take(to.vectors).take(to.measure).take("word", word).take("top", to.top);
  given.take("threshold", to.threshold).finish();
  to.word = WordId{word};
}

void read(nb::handle from, DenseOptions& to) {
  std::optional<double> threshold;
  Keywords(from).take("top", to.top).take("threshold", threshold).finish();
  to.threshold = threshold;
}

void read(nb::handle from, LearnOptions& to) {
  Keywords given(from);
  given.take(to.files).take(to.parse).take(to.cluster).take("rounds", to.rounds);
  given.take("replace", to.replace).finish();
}

void read(nb::handle from, TreebankOptions& to) {
  Keywords(from).take(to.parse).take("encoding", to.encoding).finish();
}

void read(nb::handle from, RatingOptions& to) {
  Keywords(from).take(to.vectors).take(to.measure).take("encoding", to.encoding).finish();
}

void read(nb::handle from, SnapshotOptions& to) {
  Keywords(from).take("full_copy", to.full_copy).take("watcher", to.observer).finish();
}

void read(nb::handle from, formats::ExportOptions& to) {
  Keywords given(from);
  given.take("what", to.what, formats::kTableNames).take("format", to.format);
  given.take("min_count", to.min_count).take("output", to.output);
  given.take("watcher", to.observer).finish();
}

void read(nb::handle from, formats::ImportOptions& to) {
  Keywords given(from);
  given.take("what", to.what, formats::kTableNames);
  given.take("format", to.format).take("columns", to.columns).take("encoding", to.encoding);
  given.take("again", to.again).take("watcher", to.observer).finish();
}

}  // namespace sheaf::python
