// sheaf._core: the library's calls as they are. The package around it is what users see.
//
// scripts/generate binds the calls of View and Engine that this file does not name.

#include <fstream>
#include <utility>

#include "sheaf/version.h"
#include "sheaf/wording.h"
#include "wrap.h"

namespace sheaf::python {

using ViewClass = nb::class_<ViewHandle>;
using EngineClass = nb::class_<EngineHandle, ViewHandle>;

#include "calls.inc"

namespace {

using Path = std::filesystem::path;

void raise_in_python(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object type =
        from_module("sheaf.errors", "_class_of")(static_cast<int>(error.code()));
    PyErr_SetObject(type.ptr(), printable(error.what()).ptr());
  }
}

std::string in_python(const Mention& mention) {
  using enum Mention::Kind;
  const std::string name(keyword_of(mention.name)), value(mention.value);
  if (mention.kind == call) return name + "()";
  if (mention.kind == option) return '`' + name + '`';
  if (mention.kind == on || mention.kind == off)
    return name + (mention.kind == on ? "=True" : "=False");
  return name + '=' + (mention.kind == number ? value : '"' + value + '"');
}

// Returns None, which is a gap, and the distinct tokens in order of first appearance; each token's
// index among those; and the sentences' lengths. The dict uses the hashes that strings cache.
nb::object number_tokens(nb::handle sentences, bool wall) {
  const nb::str wall_token(kWall.data(), kWall.size());
  const nb::dict numbers;
  numbers[nb::none()] = 0;
  std::vector<std::uint32_t> indices, lengths;
  const auto add = [&](nb::handle token) {
    if (PyObject* known = PyDict_GetItem(numbers.ptr(), token.ptr())) {
      return indices.push_back(PyLong_AsUnsignedLong(known));
    }
    if (!PyUnicode_Check(token.ptr())) {
      throw nb::type_error(
          "a token must be a str, or None for a gap; pass ids as one NumPy array, with `lengths`");
    }
    indices.push_back(numbers.size());
    numbers[token] = indices.back();
  };
  for_each_item(sentences, [&](nb::handle sentence) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (PyUnicode_Check(sentence.ptr())) {
      throw nb::type_error("a sentence must be a list of tokens, not a str; see sheaf.tokenize");
    }
    const std::size_t start = indices.size();
    for_each_item(sentence, [&](nb::handle token) {
      if (wall && indices.size() == start) add(wall_token);
      add(token);
    });
    lengths.push_back(indices.size() - start);
  });
  return unless_python_ends([&] {
    return nb::make_tuple(numbers.keys(), to_python(std::move(indices)),
                          to_python(std::move(lengths)));
  });
}

std::vector<std::string> labels(const View& view) {
  std::vector<std::string> all;
  for (const Word& word : view.words()) all.push_back(label_of(word));
  return all;
}

SparseRows pair_rows(const View& view, bool mi) {
  SparseRows rows;
  const std::size_t size = view.info().pairs;
  rows.columns.reserve(size);
  rows.values.reserve(size);
  view.scan_pairs([&](std::span<const Pair> pairs) {
    for (const Pair& pair : pairs) {
      while (rows.starts.size() <= index_of(pair.left)) rows.starts.push_back(rows.values.size());
      rows.columns.push_back(index_of(pair.right));
      rows.values.push_back(mi ? pair.mi : pair.count);
    }
  });
  rows.starts.push_back(rows.values.size());
  return rows;
}

FileReport parse_files(const Engine& engine, const Paths& paths, const ParseFileOptions& options,
                       const ParseVisitor& visit) {
  return engine.parse_files(paths, options.text, options.parse, visit);
}

Info restore_file(const Path& file, const Path& target, const Observer& observer) {
  std::ifstream in(file, std::ios::binary);
  if (!in) throw Error(ErrorCode::not_found, "cannot open " + file.string() + "; check its name");
  return restore(in, target, observer);
}

void open_reader(ViewHandle* handle, nb::handle store) {
  Path path;
  read(store, path);
  std::shared_ptr<View> view;
  without_gil([&] { view = std::make_shared<Reader>(Reader::open(path)); });
  new (handle) ViewHandle{view};
}

void open_engine(EngineHandle* handle, nb::handle store, nb::handle keywords, nb::handle watcher) {
  const bool in_memory = store.is_none();
  Path path;
  if (!in_memory) read(store, path);
  OpenOptions options{.observer = observer_of(watcher)};
  read(keywords, options);
  std::shared_ptr<View> view;
  without_gil([&] {
    view = std::make_shared<Engine>(in_memory ? Engine::in_memory(options)
                                              : Engine::open(path, options));
  });
  new (handle) EngineHandle{{view}};
}

void release(ViewHandle& handle) {
  end_thread_if_exiting();  // The exit may still have to save the engine.
  std::shared_ptr<View> view = std::exchange(handle.view, nullptr);
  without_gil([&] { view.reset(); });
}

void bind_view(nb::module_& module) {
  using Ids = std::span<const WordId>;
  bind_derived_calls(ViewClass(module, "View"))
      .def("__init__", open_reader)
      .def("release", release)
      .def("in_a_call", [](const ViewHandle& handle) { return handle.view.use_count() > 1; })
      .def("all_words", wrap(+[](const View& view) { return view.words(); }))
      .def("words", wrap(+[](const View& view, Ids ids) { return view.words(ids); }))
      .def("labels", wrap(labels))
      .def("pair_rows", wrap(pair_rows))
      .def("learner_state", wrap(+[](const View& view) { return Bytes{view.learner_state()}; }));
}

void bind_engine(nb::module_& module) {
  const auto merge = [](Engine& engine, const Path& other, bool again) {
    engine.merge(Reader::open(other), again);
  };
  bind_derived_calls(EngineClass(module, "Engine"))
      .def("__init__", open_engine, nb::arg().none(), nb::arg(), nb::arg(), nb::keep_alive<1, 4>())
      .def("parse_files", wrap(parse_files))
      .def("export_word_vectors", wrap(formats::export_word_vectors))
      .def("evaluate_treebank", wrap(evaluate_treebank))
      .def("evaluate_similarity", wrap(evaluate_similarity))
      .def("merge", wrap(+merge))
      .def("import_files", wrap(formats::import_files));
}

void bind_functions(nb::module_& module) {
  module.def("version", version)
      .def("stop_other_threads", stop_other_threads)
      .def("fail_at_exit", fail_at_exit)
      .def("number_tokens", number_tokens)
      .def("list_files", wrap(shards::list_files))
      .def("survey", wrap(shards::survey))
      .def("count_part", wrap(shards::count_part))
      .def("tokenize_text", wrap(tokenize_text))
      .def("tokenize_files", wrap(tokenize_files))
      .def("list_devices", wrap(list_devices))
      .def("hidden_gpu_advice", wrap(hidden_gpu_advice))
      .def("is_store", wrap(is_store))
      .def("verify", wrap(verify))
      .def("snapshot", wrap(snapshot))
      .def("salvage", wrap(salvage))
      .def("restore", wrap(restore_file))
      .def("export_store", wrap(formats::export_store));
}

}  // namespace
}  // namespace sheaf::python

NB_MODULE(_core, module) {
  nanobind::set_leak_warnings(false);  // A program may end with an engine still open.
  nanobind::register_exception_translator(sheaf::python::raise_in_python);
  sheaf::set_wording(sheaf::python::in_python);
  sheaf::python::bind_view(module);
  sheaf::python::bind_engine(module);
  sheaf::python::bind_functions(module);
}
