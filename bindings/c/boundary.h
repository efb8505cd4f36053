// What crosses between C and C++: failures, checked pointers, and objects for sheaf_free.
#pragma once

#include <algorithm>
#include <memory>

#include "sheaf/error.h"
#include "sheaf/sheaf.h"
#include "sheaf/types.h"

namespace sheaf::c {

// The status of the exception in flight. Keeps its message for sheaf_last_error.
sheaf_status current_status() noexcept;

// The first call makes messages name options and calls as C does.
void use_c_wording_once() noexcept;

template <class Body>
sheaf_status guarded(const Body& body) noexcept {
  use_c_wording_once();
  try {
    body();
    return SHEAF_OK;
  } catch (...) {
    return current_status();
  }
}

// Throws ErrorCode::invalid_argument, as "NAME PROBLEM".
[[noreturn]] void refuse(const char* name, const std::string& problem);

// Turns a callback's wish to stop into ErrorCode::cancelled.
void stop_if(int asked);

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) refuse(name, "is null");
  return *pointer;
}

inline const char* required_text(const char* text, const char* name) {
  return &required(text, name);
}
inline std::string optional_text(const char* text) { return text == nullptr ? "" : text; }

template <class T>
std::span<T> array_of(T* values, std::size_t count, const char* name) {
  if (count > PTRDIFF_MAX / sizeof(T)) refuse(name, "cannot be that long; is a count negative?");
  return {count == 0 ? values : &required(values, name), count};
}

// Ids are plain integers in C.
template <class Id = WordId>
std::span<const Id> ids_of(const std::uint32_t* values, std::size_t count, const char* name) {
  return {reinterpret_cast<const Id*>(array_of(values, count, name).data()), count};
}

std::vector<std::string> texts_of(const char* const* texts, std::size_t count, const char* name);

// Checks a struct's size tag, so that a program built with other headers gets an error.
template <class T>
T* tagged(T* pointer, const char* name) {
  if (pointer != nullptr && pointer->size != sizeof(T)) {
    refuse(name,
           "has a size that this release does not know; start from its _INIT macro, and compile "
           "with this library's headers");
  }
  return pointer;
}

template <class Enum>
Enum enum_of(int value, Enum last, const char* name) {
  if (value < 0 || value > static_cast<int>(last)) refuse(name, "is none of its constants");
  return static_cast<Enum>(value);
}

template <class T, class Value>
void set_if_wanted(T* out, const Value& value) {
  if (out != nullptr) *out = value;
}

// Whatever the caller frees lies right behind a pointer to its owner.
struct Owned {
  virtual ~Owned() = default;
};
inline constexpr std::size_t kOwnerOffset = alignof(std::max_align_t);

// A handle or a result struct, together with all that it points to.
template <class T>
class Object final : public Owned {
 public:
  template <class... Args>
  explicit Object(Args&&... arguments) : slot_{this, T{std::forward<Args>(arguments)...}} {}

  T& value() { return slot_.value; }

  template <class Kept>
  Kept& keep(Kept kept) {
    auto shared = std::make_shared<Kept>(std::move(kept));
    kept_.push_back(shared);
    return *shared;
  }

  // One field of each row, as an array.
  template <class Cell, class Rows, class Field>
  const Cell* column(const Rows& rows, const Field& field) {
    std::vector<Cell> cells;
    cells.reserve(rows.size());
    for (const auto& row : rows) {
      if constexpr (std::is_same_v<Cell, const char*>) {
        cells.push_back(std::invoke(field, row).c_str());  // The rows must be kept.
      } else {
        cells.push_back(static_cast<Cell>(std::invoke(field, row)));
      }
    }
    return keep(std::move(cells)).data();
  }

 private:
  struct {
    Owned* owner;
    alignas(kOwnerOffset) T value;
  } slot_;
  std::vector<std::shared_ptr<void>> kept_;
};

// Gives the caller the handle around what `make` returns.
template <class T, class Make>
sheaf_status give_handle(T** out, const Make& make) noexcept {
  return guarded([&] {
    required(out, "the handle's address") = nullptr;
    *out = &std::make_unique<Object<T>>(make()).release()->value();
  });
}

// Gives the caller the struct that `describe` returns, whose arrays it takes from an Object<T>.
template <class T>
void fill_object(T** out, const auto& describe) {
  required(out, "the result's address") = nullptr;
  auto object = std::make_unique<Object<T>>();
  object->value() = describe(*object);
  *out = &object.release()->value();
}

sheaf_status give_result(auto** out, const auto& describe) noexcept {
  return guarded([&] { fill_object(out, describe); });
}

}  // namespace sheaf::c
