#pragma once

#include <algorithm>

namespace harrier::cpu {

/// Gives up threads while they do not pay. They meet at every step, so on cores that other programs use too, each
/// step can wait for a whole time slice: hundreds of times longer than one thread would take.
class ThreadGovernor {
 public:
  explicit ThreadGovernor(int most) : most_(most), threads_(most) {}

  int threads() const { return threads_; }

  /// Notes how long a step took, and the time that its threads worked, added up.
  void note(double seconds, double working_seconds) {
    window_ += seconds;
    working_ += working_seconds;
    if (window_ < kWindow) return;
    held_ += window_;
    // A thread that loses its core while working counts that as work, so the two can also come out about equal.
    if (threads_ > 1 && window_ > 0.9 * working_) {
      patience_ = held_ < patience_ ? std::min(2 * patience_, kLongestPatience) : kFirstPatience;
      threads_ /= 2;
      held_ = 0;
    } else if (threads_ < most_ && held_ >= patience_) {
      threads_ = std::min(2 * threads_, most_);
      held_ = 0;
    }
    window_ = working_ = 0;
  }

 private:
  static constexpr double kWindow = 0.05;
  static constexpr double kFirstPatience = 0.5;
  static constexpr double kLongestPatience = 16;

  int most_;
  int threads_;
  double window_ = 0;
  double working_ = 0;
  double held_ = 0;                   ///< Seconds at this number of threads.
  double patience_ = kFirstPatience;  ///< Before more are tried again.
};

}  // namespace harrier::cpu
