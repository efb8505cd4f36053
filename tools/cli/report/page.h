// The HTML page of `sheaf report`. It has no script and loads nothing.
#pragma once

#include "cli/samples.h"
#include "cli/showcase.h"

namespace sheaf::cli {

// `info` is that of the store which `engine` mirrors.
std::string report_page(const Engine& engine, const Info& info, const std::string& name,
                        const Labels& labels, const Showcase& showcase,
                        std::span<const SampleParse> parses);

}  // namespace sheaf::cli
