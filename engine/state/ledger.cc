#include "engine/state/ledger.h"

#include <map>
#include <set>

#include "base/fail.h"

namespace sheaf {

using storage::InputMark;

Ledger::Ledger(std::vector<std::string> journal, std::string_view job)
    : entries_(std::make_shared<std::vector<std::string>>(std::move(journal))),
      size_(entries_->size()),
      job_(storage::decode_input_job(job)) {}

void Ledger::visit(const std::function<void(MarkId, const InputMark&)>& visitor) const {
  for (std::size_t i = 0; i < size_; ++i) {
    const InputMark mark = storage::decode_input_mark((*entries_)[i]);
    if (!mark.purpose.sections || i >= job_.sections_from) visitor(i + 1, mark);
  }
}

Ledger::MarkId Ledger::add(const InputMark& mark) {
  if (size_ != entries_->size() || size_ == entries_->capacity()) {
    auto own = std::make_shared<std::vector<std::string>>();
    own->reserve(2 * size_ + 1);
    own->assign(journal().begin(), journal().end());
    entries_ = std::move(own);
  }
  entries_->push_back(storage::encode_input_mark(mark));
  return ++size_;
}

bool Ledger::is_unsettled(MarkId id, const InputMark& mark) const {
  return mark.again && id > (mark.purpose.sections ? job_.sections_settled : job_.pairs_settled);
}

void Ledger::settle(bool sections) {
  (sections ? job_.sections_settled : job_.pairs_settled) = size_;
}

void Ledger::forget_sections() {
  job_.sections_from = size_;
  job_.replacing = 0;
}

void Ledger::absorb(const Ledger& other, bool again) {
  if (!again) refuse_shared_inputs(other);
  std::map<MarkId, MarkId> ids;
  Ledger(other).visit([&](MarkId id, InputMark mark) {
    mark.again = false;
    mark.continues = ids[mark.continues];
    ids[id] = add(mark);
  });
}

// A half-done input has no digest of its whole text, so it is taken for any that begins like it.
void Ledger::refuse_shared_inputs(const Ledger& other) const {
  using Beginning = std::tuple<bool, std::uint64_t, std::uint64_t>;
  const auto beginning = [](const InputMark& mark) {
    return Beginning{mark.purpose.sections, mark.purpose.round, mark.position.seen.head};
  };
  const auto standing = [](const Ledger& ledger) {
    std::map<MarkId, InputMark> marks;
    ledger.visit([&](MarkId id, const InputMark& mark) {
      const auto earlier = marks.find(mark.continues);
      if (earlier != marks.end() && !earlier->second.position.finished) marks.erase(earlier);
      marks.emplace(id, mark);
    });
    return marks;
  };
  std::set<Beginning> begun;
  std::set<Beginning> half_done;
  std::set<std::pair<Beginning, storage::TextPrefix>> finished;
  for (const auto& [id, mark] : standing(*this)) {
    begun.insert(beginning(mark));
    if (mark.position.finished) {
      finished.emplace(beginning(mark), mark.position.seen);
    } else {
      half_done.insert(beginning(mark));
    }
  }
  for (const auto& [id, mark] : standing(other)) {
    const Beginning key = beginning(mark);
    if (finished.contains({key, mark.position.seen}) ||
        (mark.position.finished ? half_done : begun).contains(key)) {
      fail(ErrorCode::conflict, "both stores have counted {}; pass --again to add it twice",
           mark.name);
    }
  }
}

}  // namespace sheaf
