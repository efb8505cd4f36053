// Makes a Python function of one of the library's: it reads the arguments, runs without the GIL,
// and converts the result.
#pragma once

#include "results.h"

namespace sheaf::python {

// What Python holds of a Reader or an Engine. Guarded by the GIL.
struct ViewHandle {
  std::shared_ptr<View> view{};  // Null once released.
};
struct EngineHandle : ViewHandle {};

// Keeps it alive through a call, even if another thread releases the handle.
template <class T>
struct Pinned {
  T& operator*() const { return *target; }
  operator T&() const { return *target; }

  std::shared_ptr<T> target{};
};

template <class T>
void read(nb::handle from, Pinned<T>& to) {
  using Handle = std::conditional_t<std::is_same_v<T, Engine>, EngineHandle, ViewHandle>;
  to.target = std::static_pointer_cast<T>(nb::cast<Handle&>(from).view);
  if (!to.target) throw Error(ErrorCode::closed, "the store is closed; open it again");
}

// What the visitor raises passes through the library, and ends the call.
template <class... Parameters>
void read(nb::handle from, std::function<void(Parameters...)>& to) {
  to = [from](Parameters... arguments) { with_gil([&] { from(to_python(arguments)...); }); };
}

// Where an argument of type T lives during the call.
template <class T>
struct Slot {
  using Type = T;
};
template <std::derived_from<View> T>
struct Slot<T> {
  using Type = Pinned<T>;
};
template <>
struct Slot<std::span<const std::string>> {
  using Type = std::vector<std::string>;
};
template <>
struct Slot<std::span<const Disjunct>> {
  using Type = std::vector<Disjunct>;
};

template <class>
using Object = nb::handle;

template <class Result, class... Parameters, class Function>
auto wrap_as(Function function) {
  return [function](Object<Parameters>... objects) -> nb::object {
    std::tuple<typename Slot<std::remove_cvref_t<Parameters>>::Type...> arguments;
    unless_python_ends(
        [&] { std::apply([&](auto&... slots) { (read(objects, slots), ...); }, arguments); });
    if constexpr (std::is_void_v<Result>) {
      without_gil([&] { std::apply(function, arguments); });
      return nb::none();
    } else {
      Result result{};
      without_gil([&] { result = std::apply(function, arguments); });
      return unless_python_ends([&] { return to_python(std::move(result)); });
    }
  };
}

template <class Result, class... Parameters>
auto wrap(Result (*function)(Parameters...)) {
  return wrap_as<Result, Parameters...>(function);
}

template <class Result, class Class, class... Parameters>
auto wrap(Result (Class::*method)(Parameters...)) {
  return wrap_as<Result, Class, Parameters...>(method);
}

template <class Result, class Class, class... Parameters>
auto wrap(Result (Class::*method)(Parameters...) const) {
  return wrap_as<Result, Class, Parameters...>(method);
}

// A job that is interrupted saves how far it got, as the command does.
template <class Report, class... Parameters>
auto wrap_job(Report (Engine::*job)(Parameters...)) {
  return wrap_as<Report, Engine, Parameters...>([job](Engine& engine, Parameters... arguments) {
    try {
      return (engine.*job)(arguments...);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::cancelled) engine.checkpoint();
      throw;
    }
  });
}

}  // namespace sheaf::python
