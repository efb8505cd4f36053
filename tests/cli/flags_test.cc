// What an option's declaration makes of its flag.

#include "cli/flags.h"

#include <gmock/gmock.h>

namespace sheaf::cli {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Flags, ARealNumberIsHeldToBothItsLimits) {
  double factor = 0.5;
  const Value flag = value_of(factor, {.least = 0, .most = 1});
  for (const char* outside : {"-0.1", "1.1", "nan"}) {
    EXPECT_THAT([&] { flag.take(outside); },
                ThrowsMessage<std::exception>(HasSubstr("from 0 to 1")));
  }
  flag.take("1");
  EXPECT_EQ(factor, 1);
}

}  // namespace
}  // namespace sheaf::cli
