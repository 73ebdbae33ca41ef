#include "app/chains/team.h"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>
#include <thread>

#include "core/numbers.h"

namespace harrier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, exit_code, error, report)

namespace {

// A chain sends a string to meet, and an object for its outcome. A meeting's answer has null for one that has ended.
std::string pack(const nlohmann::json& json) {
  std::string bytes;
  nlohmann::json::to_cbor(json, bytes);
  return bytes;
}

struct Link {
  const TeamMember& member;
  std::pair<Channel, Channel> ends = Channel::pair();  ///< This process's, and the member's.
  pid_t process = 0;
  bool has_ended = false;
};

void work_as_process(const std::string& key, std::vector<Link>& links) {
  std::vector<Link*> own;
  for (Link& link : links) {
    link.ends.first.close();
    link.member.process_key == key ? own.push_back(&link) : link.ends.second.close();
  }
  own[0]->member.prepare_process();
  std::vector<std::jthread> threads;
  threads.reserve(own.size());
  for (const Link* link : own) {
    threads.emplace_back([link] { link->ends.second.send(pack(link->member.work(Team(&link->ends.second)))); });
  }
}

/// What each of this rank's chains says next, as pairs of its index and its message.
nlohmann::json listen(std::vector<Link>& links, std::map<pid_t, std::string>& endings) {
  nlohmann::json messages = nlohmann::json::array();
  for (Link& link : links) {
    if (link.has_ended) continue;
    const std::optional<std::string> bytes = link.ends.first.receive();
    if (!bytes && !endings.contains(link.process)) endings[link.process] = wait_for_process(link.process);
    const nlohmann::json message =
        bytes ? nlohmann::json::from_cbor(*bytes)
              : nlohmann::json(Outcome{kFailed, "its process " + endings[link.process] + ". Run again with --resume"});
    link.has_ended = message.is_object();
    messages.push_back(nlohmann::json::array({link.member.index, message}));
  }
  return messages;
}

}  // namespace

std::vector<std::string> Team::meet(const std::string& message) const {
  if (channel_ == nullptr) return {message};
  channel_->send(pack(message));
  const std::optional<std::string> answer = channel_->receive();
  if (!answer) throw Abandoned();
  const nlohmann::json messages = nlohmann::json::from_cbor(*answer);
  if (std::count(messages.begin(), messages.end(), nullptr) > 0) throw Abandoned();
  return messages.get<std::vector<std::string>>();
}

std::vector<Outcome> run_team(const std::vector<TeamMember>& members, int team_size, World& world) {
  std::vector<Link> links;
  links.reserve(members.size());
  for (const TeamMember& member : members) links.push_back({member});
  std::map<std::string, pid_t> processes;
  for (Link& link : links) {
    const std::string& key = link.member.process_key;
    if (!processes.contains(key)) processes[key] = fork_process([&] { work_as_process(key, links); });
    link.process = processes[key];
  }
  for (Link& link : links) link.ends.second.close();

  std::vector<Outcome> outcomes(team_size);
  std::map<pid_t, std::string> endings;
  for (int running = team_size; running > 0;) {
    std::vector<nlohmann::json> meeting(team_size);
    for (const std::string& bytes : world.all_gather(pack(listen(links, endings)))) {
      for (const nlohmann::json& pair : nlohmann::json::from_cbor(bytes)) {
        if (pair[1].is_string()) meeting[pair[0].get<int>()] = pair[1];
        if (pair[1].is_object()) outcomes[pair[0].get<int>()] = pair[1].get<Outcome>(), --running;
      }
    }
    const std::string answer = pack(meeting);
    for (const Link& link : links) {
      if (!link.has_ended) link.ends.first.send(answer);
    }
  }
  for (const auto& [key, process] : processes) {
    if (!endings.contains(process)) wait_for_process(process);
  }
  return outcomes;
}

}  // namespace harrier
