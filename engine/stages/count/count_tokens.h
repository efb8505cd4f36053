#pragma once

#include "engine/pools/segment.h"

namespace sheaf {

// Brings one stretch of tokens after another to the device, as CountTable takes them. The ids are
// checked there, since a pass over them on the host would take as long as counting them.
class TokenUploader {
 public:
  explicit TokenUploader(Sentences sentences) : sentences_(sentences) {}

  // `first` never falls from one call to the next.
  gpu::Buffer<std::uint32_t> upload(const PoolContext& context, std::size_t first,
                                    std::size_t last);

 private:
  struct Place {
    std::size_t sentence = 0;
    std::size_t token = 0;
  };

  // The first sentence that starts at `token` or later, but at most `most` sentences on.
  Place advance(Place from, std::size_t token, std::size_t most) const;

  Sentences sentences_;
  Place place_;
};

}  // namespace sheaf
