#include "storage/repair/staged_store.h"

#include "base/fail.h"

namespace sheaf::storage {
namespace {

// A rename replaces a link itself, so links are followed first.
Folder vacant(const std::filesystem::path& target) {
  const Folder::Content content = Folder(target).content();
  if (content == Folder::Content::missing) return Folder(target);
  if (content != Folder::Content::empty) {
    fail(ErrorCode::conflict, "{} already holds {}: name a new or empty folder", target.string(),
         content == Folder::Content::store ? "a store" : "something");
  }
  std::error_code ignored;
  return Folder(std::filesystem::canonical(target, ignored));
}

std::filesystem::path made_parent(const Folder& target) {
  const Folder parent(target.path().parent_path());
  std::error_code ignored;
  if (!exists(parent.path(), ignored)) parent.create();
  return parent.path();
}

}  // namespace

StagedStore::StagedStore(const std::filesystem::path& target)
    : target_(vacant(target)),
      scratch_(made_parent(target_)),
      store_(Store::open(scratch() / "store")),
      commit_(store_->begin()) {}

std::shared_ptr<const Generation> StagedStore::finish(const Summary& summary) {
  commit_->finish_copy(summary);
  return store_->current();
}

Info StagedStore::publish() {
  const Info info = store_->current()->summary().info;
  commit_.reset();
  store_.reset();
  Folder(scratch() / "store").rename_to(target_);
  return info;
}

}  // namespace sheaf::storage
