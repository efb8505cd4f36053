#pragma once

#include <mutex>

#include "storage/collector.h"
#include "storage/page_generation.h"
#include "storage/store.h"

namespace sheaf::storage {

class PageCommit;

class PageStore final : public Store {
 public:
  PageStore(const Folder& folder, bool create);
  ~PageStore() override;

  std::shared_ptr<const Generation> current() const override { return current_pages(); }
  std::unique_ptr<Commit> begin() override;

  std::shared_ptr<const PageGeneration> current_pages() const;
  std::unique_ptr<PageCommit> begin_pages();

 private:
  friend class PageCommit;

  void reopen();
  // Makes the record durable and current. Returns its size.
  std::size_t publish(const CommitRecord& record, const std::string& learner_state);

  WriterLock lock_;
  std::shared_ptr<Database> database_;
  std::unique_ptr<Collector> collector_;
  bool settled_ = true;  // No commit has begun since the last one that went through in full.
  mutable std::mutex current_mutex_;
  std::shared_ptr<const PageGeneration> current_;
};

}  // namespace sheaf::storage
