#include "core/process.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "core/error.h"

namespace harrier {
namespace {

/// Repeats a call of send() or recv() until all the bytes have gone. Returns false if the connection ends first.
template <typename Byte, typename Transfer>
bool transfer_all(Byte* bytes, std::size_t count, const Transfer& transfer) {
  for (std::size_t done = 0; done < count;) {
    const ssize_t moved = transfer(bytes + done, count - done);
    if (moved > 0) {
      done += moved;
    } else if (moved == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace

pid_t fork_process(const std::function<void()>& work) {
  std::fflush(nullptr);
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw RunError(fmt::format("cannot start a process: {}", std::strerror(errno)));
  if (child > 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() == parent) [&]() noexcept { work(); }();
  std::fflush(nullptr);
  _exit(0);
}

std::string wait_for_process(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  if (WIFSIGNALED(status)) return fmt::format("crashed ({})", strsignal(WTERMSIG(status)));
  return fmt::format("exited with code {}", WEXITSTATUS(status));
}

std::pair<Channel, Channel> Channel::pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw RunError(fmt::format("cannot connect to a process: {}", std::strerror(errno)));
  }
  return {Channel(ends[0]), Channel(ends[1])};
}

void Channel::send(std::string_view message) const {
  const std::size_t size = message.size();
  const std::string framed = std::string(reinterpret_cast<const char*>(&size), sizeof size).append(message);
  transfer_all(framed.data(), framed.size(),
               [&](const char* bytes, std::size_t count) { return ::send(descriptor_, bytes, count, MSG_NOSIGNAL); });
}

std::optional<std::string> Channel::receive() const {
  const auto take = [&](char* bytes, std::size_t count) { return recv(descriptor_, bytes, count, 0); };
  std::size_t size = 0;
  if (!transfer_all(reinterpret_cast<char*>(&size), sizeof size, take)) return std::nullopt;
  std::string message(size, '\0');
  if (!transfer_all(message.data(), size, take)) return std::nullopt;
  return message;
}

bool Channel::wait(std::chrono::milliseconds patience) const {
  pollfd request{descriptor_, POLLIN, 0};
  int ready = 0;
  while ((ready = poll(&request, 1, static_cast<int>(patience.count()))) < 0 && errno == EINTR) {
  }
  return ready != 0;
}

void Channel::close() {
  if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
}

}  // namespace harrier
