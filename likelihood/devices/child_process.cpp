#include "likelihood/devices/child_process.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "core/error.h"
#include "core/process.h"
#include "core/text.h"

namespace harrier {

nlohmann::json in_child(const std::function<nlohmann::json()>& work, std::chrono::milliseconds patience) {
  std::pair<Channel, Channel> ends = Channel::pair();
  const pid_t child = fork_process([&] {
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
    dup2(STDERR_FILENO, STDOUT_FILENO);  // A runtime's chatter must not get into a listing.
    nlohmann::json reply;
    try {
      reply["result"] = work();
    } catch (const std::exception& error) {
      reply = {{"error", error.what()}};
    }
    std::string bytes;
    nlohmann::json::to_cbor(reply, bytes);
    ends.second.send(bytes);
  });
  ends.second.close();
  if (!ends.first.wait(patience)) {
    kill(child, SIGKILL);  // It is not waited for, since a process that is stuck in a driver may never end.
    throw DeviceError("it did not answer within " + format_duration(std::chrono::duration<double>(patience).count()));
  }
  const std::optional<std::string> bytes = ends.first.receive();
  const std::string ending = wait_for_process(child);
  if (!bytes) throw DeviceError("it " + ending);
  const nlohmann::json reply = nlohmann::json::from_cbor(*bytes);
  if (reply.contains("error")) throw DeviceError(reply["error"].get<std::string>());
  return reply["result"];
}

}  // namespace harrier
