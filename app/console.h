#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace harrier {

void print_notice(std::string_view message);
/// Does nothing with an empty message.
void print_error(std::string_view message);
/// A line among the rows on the screen.
void print_comment(std::string_view line);

/// Standard output during a run. On a terminal its last line shows the speed and the time left. In a batch log
/// there are only plain rows, and that report is a comment among them now and then.
class Progress {
 public:
  /// Of several chains only one is shown.
  Progress(std::int64_t first_state, std::int64_t last_state, bool is_shown);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Prints whole lines above the progress line.
  void print(std::string_view lines);
  /// Cheap enough to call at every step.
  void update(std::int64_t state);

 private:
  using Clock = std::chrono::steady_clock;

  std::int64_t first_state_;
  std::int64_t last_state_;
  bool is_shown_;
  bool on_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_report_;
  std::string status_;
};

}  // namespace harrier
