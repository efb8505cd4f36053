#include "engine/stages/sections/section_links.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "base/fail.h"
#include "base/keys.h"
#include "base/parallel.h"

namespace sheaf {
namespace {

constexpr std::size_t kLinksForOneCore = 1 << 19;

Key key_of(Link link) { return make_key(link.left, link.right); }

void check_counts(Sentences sentences, Links links) {
  if (links.counts.size() != sentences.lengths.size()) {
    fail(ErrorCode::invalid_argument, "there are {} sentences but {} counts of links",
         sentences.lengths.size(), links.counts.size());
  }
  const auto total = std::accumulate(links.counts.begin(), links.counts.end(), std::size_t{0});
  if (total != links.links.size()) {
    fail(ErrorCode::invalid_argument, "the counts of links add up to {}, but there are {} links",
         total, links.links.size());
  }
}

void check_link(Link link, std::size_t sentence, std::uint32_t length) {
  if (link.left >= length || link.right >= length) {
    fail(ErrorCode::invalid_argument,
         "the link ({}, {}) is outside sentence {}, which has {} tokens; positions count from 0 "
         "within a sentence",
         link.left, link.right, sentence, length);
  }
  if (link.left == link.right) {
    fail(ErrorCode::invalid_argument, "position {} of sentence {} links to itself; remove the link",
         link.left, sentence);
  }
}

// Whether each link goes from left to right within its sentence, and they are in order.
bool are_regular(Sentences sentences, Links links) {
  std::size_t faults = 0;
  const Link* link = links.links.data();
  for (std::size_t i = 0; i < links.counts.size(); ++i) {
    Key before = 0;
    for (const Link* end = link + links.counts[i]; link != end; before = key_of(*link++)) {
      faults += link->left >= link->right;
      faults += link->right >= sentences.lengths[i];
      faults += key_of(*link) < before;
    }
  }
  return faults == 0;
}

// The device takes less time over the links than one core takes to look at them.
bool are_regular_on_all_cores(Sentences sentences, Links links) {
  if (links.links.size() <= kLinksForOneCore) return are_regular(sentences, links);
  std::vector<std::pair<Sentences, Links>> parts;
  in_batches(sentences, links, kLinksForOneCore,
             [&](Sentences some, Links theirs) { parts.emplace_back(some, theirs); });
  std::atomic<bool> regular = true;
  parallel_for(parts.size(), [&](std::size_t i) {
    if (!are_regular(parts[i].first, parts[i].second)) regular = false;
  });
  return regular;
}

}  // namespace

Links checked_links(Sentences sentences, Links links, std::vector<Link>& copy) {
  check_counts(sentences, links);
  if (are_regular_on_all_cores(sentences, links)) return links;

  copy.assign(links.links.begin(), links.links.end());
  std::size_t first = 0;
  for (std::size_t i = 0; i < links.counts.size(); first += links.counts[i++]) {
    const auto own = std::span(copy).subspan(first, links.counts[i]);
    for (Link& link : own) {
      check_link(link, i, sentences.lengths[i]);
      if (link.left > link.right) std::swap(link.left, link.right);
    }
    std::ranges::sort(own, {}, [](Link link) { return key_of(link); });
  }
  return {copy, links.counts};
}

void in_batches(Sentences sentences, Links links, std::size_t most,
                const std::function<void(Sentences, Links)>& visit) {
  while (!sentences.lengths.empty()) {
    std::size_t count = 0;
    std::size_t tokens = 0;
    std::size_t link_count = 0;
    do {
      tokens += sentences.lengths[count];
      link_count += links.counts[count++];
    } while (count < std::min(most, sentences.lengths.size()) &&
             std::max(tokens + sentences.lengths[count], link_count + links.counts[count]) <= most);
    visit({sentences.tokens.first(tokens), sentences.lengths.first(count)},
          {links.links.first(link_count), links.counts.first(count)});
    sentences = {sentences.tokens.subspan(tokens), sentences.lengths.subspan(count)};
    links = {links.links.subspan(link_count), links.counts.subspan(count)};
  }
}

}  // namespace sheaf
