#include "storage/new_store.h"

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

}  // namespace

ScratchFolder::ScratchFolder(const Folder& target)
    : Folder(target.path().parent_path() / (".sheaf-partial-" + Stamp::fresh().identity)) {}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path(), ignored);
}

NewStore::NewStore(const std::filesystem::path& target)
    : target_(vacant(target)),
      scratch_(target_),
      store_(std::make_unique<PageStore>(scratch_, true)),
      commit_(store_->begin_pages()) {}

std::shared_ptr<const PageGeneration> NewStore::finish(const Summary& summary) {
  commit_->finish_as(summary, summary.info.generation);
  return store_->current_pages();
}

Info NewStore::publish() {
  const Info info = store_->current()->summary().info;
  commit_.reset();
  store_.reset();
  scratch_.rename_to(target_);
  return info;
}

}  // namespace sheaf::storage
