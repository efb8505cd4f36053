#include "convert.h"

namespace sheaf::c {

sheaf_store::Open open_parts(const sheaf_store* store) {
  const std::lock_guard lock(required(store, "the store").mutex);
  if (!store->open.engine && !store->open.reader) {
    throw Error(ErrorCode::closed, "the store is closed; open it again");
  }
  return store->open;
}

std::shared_ptr<Engine> engine_of(const sheaf_store* store) {
  auto engine = open_parts(store).engine;
  if (!engine) refuse("the store", "is open as a reader, but this call needs an engine");
  return engine;
}

std::shared_ptr<const View> view_of(const sheaf_store* store) {
  const auto [engine, reader] = open_parts(store);
  if (engine) return engine;
  return reader;
}

Observer from_c(const sheaf_observer* observer) {
  Observer converted;
  if (tagged(observer, "the observer") == nullptr) return converted;
  if (observer->progress != nullptr) {
    converted.progress = [copy = *observer](const Progress& now) {
      return observers_muted ||
             copy.progress(copy.context, std::string(now.stage).c_str(),
                           std::string(now.unit).c_str(), now.done, now.total) == 0;
    };
  }
  if (observer->notice != nullptr) {
    converted.notice = [copy = *observer](std::string_view line) {
      if (!observers_muted) copy.notice(copy.context, std::string(line).c_str());
    };
  }
  return converted;
}

Sentences sentences_of(const sheaf_sentences* sentences) {
  const sheaf_sentences& given = required(sentences, "sentences");
  return {ids_of(given.tokens, given.token_count, "tokens"),
          array_of(given.lengths, given.count, "lengths")};
}

Paths paths_of(const char* const* paths, std::size_t count) {
  const auto texts = texts_of(paths, count, "paths");
  return {texts.begin(), texts.end()};
}

}  // namespace sheaf::c
