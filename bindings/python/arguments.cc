#include "arguments.h"

#include <algorithm>

namespace sheaf::python {
namespace {

[[noreturn]] void refuse(nb::handle value, const std::string& wanted) {
  throw Error(ErrorCode::invalid_argument,
              "expected " + wanted + ", but got " + nb::repr(value).c_str());
}

template <class T>
void read_number(nb::handle from, T& to, const char* wanted) {
  if (!nb::try_cast(from, to)) refuse(from, wanted);
}

WordId read_word(nb::handle from) {
  std::uint32_t id = 0;
  read(from, id);
  return WordId{id};
}

}  // namespace

std::size_t index_among(nb::handle from, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, std::string_view(nb::str(from).c_str()));
  if (found == names.end()) {
    std::string wanted = "one of";
    for (const std::string_view name : names) wanted.append(" '").append(name).append("'");
    refuse(from, wanted);
  }
  return found - names.begin();
}

void Keywords::take(std::string_view keyword,
                    const std::function<void(nb::handle)>& read_value) try {
  known_.push_back(keyword);
  const nb::object value = given_.get(nb::str(keyword.data(), keyword.size()), nb::none());
  if (!value.is_none()) read_value(value);
} catch (const Error& error) {
  throw Error(error.code(), std::string(keyword) + ": " + error.what());
}

void Keywords::refuse_the_rest() const {
  for (const auto& [key, value] : given_) {
    const std::string name = nb::str(key).c_str();
    if (std::ranges::find(known_, name) == known_.end()) {
      throw nb::type_error(("unexpected keyword argument '" + name + "'").c_str());
    }
  }
}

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
void read(nb::handle from, float& to) { read_number(from, to, "a number"); }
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

void read(nb::handle from, std::chrono::seconds& to) {
  std::uint32_t seconds = 0;
  read(from, seconds);
  to = std::chrono::seconds(seconds);
}

void read(nb::handle from, WordId& to) { to = read_word(from); }

void read(nb::handle from, Disjunct& to) {
  for (const nb::handle connector : nb::object(from.attr("connectors"))) {
    const auto side = static_cast<Side>(index_among(connector[1], kSideNames));
    to.connectors.push_back({read_word(connector[0]), side});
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

}  // namespace sheaf::python
