#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace harrier {

/// Runs `work` in a forked process, which never returns to the caller and dies with the calling thread.
pid_t fork_process(const std::function<void()>& work);

/// Says how the process ended, as in "crashed (Segmentation fault)".
std::string wait_for_process(pid_t process);

/// One end of a connection that carries whole messages between threads or forked processes.
class Channel {
 public:
  static std::pair<Channel, Channel> pair();

  Channel(Channel&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~Channel() { close(); }

  /// Does nothing if the other end has closed.
  void send(std::string_view message) const;
  /// Nothing if the other end has closed.
  std::optional<std::string> receive() const;
  /// Whether a message, or the end, comes in time.
  bool wait(std::chrono::milliseconds patience) const;
  void close();

 private:
  explicit Channel(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace harrier
