#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/chains/world.h"
#include "core/process.h"

namespace harrier {

/// Another chain has failed, so this one gives up without a message of its own.
struct Abandoned {};

/// A chain's link to the other chains of its run, in whatever thread, process or rank they are.
class Team {
 public:
  /// Without a channel the chain is alone.
  explicit Team(const Channel* channel = nullptr) : channel_(channel) {}

  /// Waits for every chain, and gives their messages in order. Throws Abandoned if one has ended.
  std::vector<std::string> meet(const std::string& message) const;

 private:
  const Channel* channel_;
};

/// One of this rank's chains.
struct TeamMember {
  int index;
  /// Members with the same key are threads of one process. They can then use a GPU at the same time.
  std::string process_key;
  /// Called for one member of each process, before its threads start.
  std::function<void()> prepare_process;
  std::function<Outcome(const Team&)> work;
};

/// Runs this rank's members in forked processes and passes their messages on, until all `team_size` chains of all the
/// ranks have ended. Every rank gets every outcome.
std::vector<Outcome> run_team(const std::vector<TeamMember>& members, int team_size, World& world);

}  // namespace harrier
