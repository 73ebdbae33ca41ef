#include "app/stop_request.h"

#include <sys/mman.h>

#include <atomic>
#include <csignal>
#include <new>

namespace harrier {
namespace {

/// In memory that forked processes share, so that a signal to any one of them stops them all.
std::atomic<int>& received_signal() {
  static std::atomic<int>* const kReceived = [] {
    void* page = mmap(nullptr, sizeof(std::atomic<int>), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
    return new (page) std::atomic<int>(0);
  }();
  return *kReceived;
}

}  // namespace

void listen_for_stop_signals() {
  received_signal() = 0;
  const auto note = [](int signal) { received_signal() = signal; };
  for (const int signal : {SIGTERM, SIGINT, SIGUSR1, SIGUSR2, SIGXCPU}) std::signal(signal, note);
  if (std::signal(SIGHUP, note) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // As under nohup.
  // If whatever reads the screen output goes away, the files are still worth finishing.
  std::signal(SIGPIPE, SIG_IGN);
}

int stop_signal() { return received_signal().load(std::memory_order_relaxed); }

}  // namespace harrier
