// sheaf/c/store.h, and the list of devices.

#include "convert.h"

using namespace sheaf;
using namespace sheaf::c;

namespace {

sheaf_store::Open shared(Engine engine) { return {std::make_shared<Engine>(std::move(engine))}; }

sheaf_devices describe(Object<sheaf_devices>& out, std::vector<DeviceInfo> listed) {
  const auto& devices = out.keep(std::move(listed));
  return {devices.size(),
          out.column<const char*>(devices, &DeviceInfo::platform),
          out.column<const char*>(devices, &DeviceInfo::name),
          out.column<const char*>(devices, &DeviceInfo::driver),
          out.column<const char*>(devices, &DeviceInfo::unusable),
          out.column<uint8_t>(devices, &DeviceInfo::is_gpu),
          out.column<uint32_t>(devices, &DeviceInfo::compute_units),
          out.column<uint64_t>(devices, &DeviceInfo::memory)};
}

template <class T>
int32_t or_unset(const std::optional<T>& rule) {
  return rule ? static_cast<int32_t>(*rule) : SHEAF_UNSET;
}

}  // namespace

sheaf_status sheaf_list_devices(sheaf_devices** devices) {
  return give_result(devices, [](auto& out) { return describe(out, list_devices()); });
}

sheaf_status sheaf_open(const char* path, const sheaf_open_options* options, sheaf_store** store) {
  return give_handle(
      store, [&] { return shared(Engine::open(required_text(path, "path"), from_c(options))); });
}

sheaf_status sheaf_open_in_memory(const sheaf_open_options* options, sheaf_store** store) {
  return give_handle(store, [&] { return shared(Engine::in_memory(from_c(options))); });
}

sheaf_status sheaf_open_reader(const char* path, sheaf_store** store) {
  return give_handle(store, [&] {
    return sheaf_store::Open{{},
                             std::make_shared<Reader>(Reader::open(required_text(path, "path")))};
  });
}

sheaf_status sheaf_close(sheaf_store* store) {
  // A closed engine stays in its handle, since it still has its profile.
  return guarded([&] {
    if (const auto engine = open_parts(store).engine) return engine->close();
    sheaf_abandon(store);
  });
}

sheaf_status sheaf_abandon(sheaf_store* store) {
  return guarded([&] {
    const sheaf_store::Open released_after_the_lock = open_parts(store);
    const std::lock_guard lock(store->mutex);
    store->open = {};
  });
}

sheaf_status sheaf_atomically(sheaf_store* store, int (*body)(void* context), void* context) {
  return guarded(
      [&] { engine_of(store)->atomically([&] { stop_if(required(body, "body")(context)); }); });
}

sheaf_status sheaf_set_learner_state(sheaf_store* store, const void* bytes, size_t count) {
  return guarded([&] {
    const auto state = array_of(static_cast<const char*>(bytes), count, "bytes");
    engine_of(store)->set_learner_state({state.data(), state.size()});
  });
}

sheaf_status sheaf_get_learner_state(const sheaf_store* store, sheaf_bytes** state) {
  return give_result(state, [&](auto& out) {
    const std::string& bytes = out.keep(view_of(store)->learner_state());
    return sheaf_bytes{bytes.size(), reinterpret_cast<const uint8_t*>(bytes.data())};
  });
}

sheaf_status sheaf_get_rules(const sheaf_store* store, sheaf_rules* rules) {
  return guarded([&] {
    const Rules fixed = view_of(store)->rules();
    required(tagged(rules, "rules"), "rules") = {
        sizeof(sheaf_rules),     or_unset(fixed.letter_case), or_unset(fixed.wall),
        or_unset(fixed.window),  or_unset(fixed.weight),      or_unset(fixed.unordered),
        or_unset(fixed.adjacent)};
  });
}

sheaf_status sheaf_get_device(sheaf_store* store, sheaf_devices** device) {
  return give_result(device,
                     [&](auto& out) { return describe(out, {engine_of(store)->device()}); });
}

sheaf_status sheaf_get_profile(sheaf_store* store, sheaf_profile** profile) {
  return give_result(profile, [&](Object<sheaf_profile>& out) {
    const auto& steps = out.keep(engine_of(store)->profile());
    return sheaf_profile{steps.size(), out.column<const char*>(steps, &ProfileStep::name),
                         out.column<double>(steps, &ProfileStep::seconds),
                         out.column<uint64_t>(steps, &ProfileStep::calls),
                         out.column<uint64_t>(steps, &ProfileStep::bytes)};
  });
}

sheaf_status sheaf_lookup(const sheaf_store* store, const char* query, uint32_t* id) {
  return guarded([&] {
    required(id, "id") = index_of(view_of(store)->lookup(required_text(query, "query")));
  });
}

sheaf_status sheaf_add_word_counts(sheaf_store* store, const uint32_t* words, const double* counts,
                                   size_t count) {
  return guarded([&] {
    engine_of(store)->add_word_counts(ids_of(words, count, "words"),
                                      array_of(counts, count, "counts"));
  });
}

sheaf_status sheaf_get_words(const sheaf_store* store, const uint32_t* ids, size_t count,
                             sheaf_words** words) {
  return give_rows(words, [&] { return view_of(store)->words(ids_of(ids, count, "ids")); });
}

sheaf_status sheaf_get_vocabulary(const sheaf_store* store, sheaf_words** words) {
  return give_rows(words, [&] { return view_of(store)->words(); });
}

sheaf_status sheaf_merge(sheaf_store* store, const sheaf_store* reader, int again) {
  return guarded([&] {
    const auto other = open_parts(reader).reader;
    if (!other) refuse("the store to add", "must be open as a reader");
    engine_of(store)->merge(*other, again != 0);
  });
}
