#include "likelihood/cpu/thread_governor.h"

#include <gtest/gtest.h>

namespace harrier::cpu {
namespace {

/// The time of steps of 1 ms of work each, which lose 10 ms whenever there are more threads than free cores.
double simulate(ThreadGovernor& governor, int steps, int free_cores) {
  double total = 0;
  for (int step = 0; step < steps; ++step) {
    const double seconds = 0.001 / governor.threads() + (governor.threads() > free_cores ? 0.01 : 0);
    governor.note(seconds, 0.001);
    total += seconds;
  }
  return total;
}

TEST(ThreadGovernor, KeepsThreadsThatPayAndFollowsTheFreeCores) {
  ThreadGovernor governor(8);
  EXPECT_NEAR(simulate(governor, 80'000, 8), 10, 1e-6);
  EXPECT_LT(simulate(governor, 100'000, 1), 101);
  EXPECT_LT(simulate(governor, 100'000, 2), 60);
  simulate(governor, 200'000, 8);
  EXPECT_EQ(governor.threads(), 8);
}

}  // namespace
}  // namespace harrier::cpu
