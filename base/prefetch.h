#pragma once

#include <array>
#include <functional>
#include <future>

namespace sheaf {

// Gives so many items in turn, and makes each on another thread while the caller uses the one
// before. Two items take turns, so their memory is reused.
template <class Item>
class Prefetch {
 public:
  using Make = std::function<void(std::size_t index, Item& item)>;

  // For small items, `when` is std::launch::deferred: a thread would cost more than it saves.
  Prefetch(std::size_t count, Make make, std::launch when = std::launch::async)
      : count_(count), make_(std::move(make)), when_(when) {
    start(std::launch::deferred);
  }
  Prefetch(const Prefetch&) = delete;
  Prefetch& operator=(const Prefetch&) = delete;

  // Valid until the next call, and null after the last. Throws what making it threw.
  const Item* next() {
    if (!making_.valid()) return nullptr;
    making_.get();
    const Item* const made = &items_[index_++ % 2];
    start(when_);
    return made;
  }

 private:
  void start(std::launch when) {
    if (index_ < count_) making_ = std::async(when, make_, index_, std::ref(items_[index_ % 2]));
  }

  const std::size_t count_;
  const Make make_;
  const std::launch when_;
  std::size_t index_ = 0;  // Of the one that is being made.
  std::array<Item, 2> items_{};
  std::future<void> making_;  // Last, since its thread uses the rest.
};

}  // namespace sheaf
