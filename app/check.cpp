#include <fmt/format.h>

#include <map>
#include <numeric>

#include "app/commands.h"
#include "app/console.h"
#include "app/session.h"
#include "io/text.h"
#include "model/distribution/priors.h"

namespace harrier {
namespace {

void print_partitions(const Session& session) {
  fmt::print("\nData\n");
  for (const TreeLikelihood* likelihood : session.likelihoods()) {
    const std::vector<PartitionData> partitions = likelihood->partitions();
    for (int index = 0; index < size_of(partitions); ++index) {
      const PartitionData& data = partitions[index];
      fmt::print("  {}{}: {} taxa, {} sites, {} patterns, {} states, {} rate categories\n",
                 one_line(likelihood->name()), partitions.size() > 1 ? fmt::format(", partition {}", index + 1) : "",
                 data.tip_count, std::accumulate(data.weights, data.weights + data.pattern_count, 0.0),
                 data.pattern_count, data.state_count, data.category_count);
    }
  }
}

/// For each sampled parameter and tree, the terms other than sequence likelihoods that depend on it.
void print_priors(const Analysis& analysis, const ChainSpec& chain) {
  std::map<const Node*, std::vector<std::string>> priors;
  for (Term* term : chain.target->summands()) {
    if (dynamic_cast<TreeLikelihood*>(term) != nullptr || dynamic_cast<Clock*>(term) != nullptr) continue;
    const auto* prior = dynamic_cast<const Prior*>(term);
    if (prior == nullptr) {
      for (const Node* node : analysis.graph.with_inputs({term})) priors[node].push_back("in " + term->name());
      continue;
    }
    for (Statistic* subject : prior->subjects()) {
      for (const Node* node : analysis.graph.with_inputs({subject})) {
        priors[node].push_back(prior->description() + (node == subject ? "" : " on " + subject->name()));
      }
    }
  }
  fmt::print("\nPriors\n");
  for (const Node* node : analysis.graph.with_inputs(analysis.operated)) {
    if (!node->inputs().empty()) continue;
    std::vector<std::string>& parts = priors[node];
    if (parts.empty()) parts.emplace_back("flat");
    if (const auto* variable = dynamic_cast<const Variable*>(node)) {
      parts.push_back(fmt::format("within [{}, {}]", variable->bounds(0).lower, variable->bounds(0).upper));
    }
    fmt::print("  {}\n", one_line(fmt::format("{}: {}", node->name(), fmt::join(parts, "; "))));
  }
}

void print_memory(const Session& session) {
  fmt::print("\nMemory for likelihood vectors\n  cpu: at most {}; far less where sites repeat\n",
             format_bytes(engine_memory(cpu_device(), session.partitions())));
  for (const Backend& backend : gpu_backends()) {
    if (backend.module == nullptr) continue;
    const std::string needed = format_bytes(engine_memory({.module = backend.module}, session.partitions()));
    if (backend.devices.empty()) fmt::print("  {}: {}\n", backend.name, needed);
    for (const Device& device : backend.devices) {
      fmt::print("  {}: {} of {}\n", device.id, needed, format_bytes(device.memory_bytes));
    }
  }
}

}  // namespace

void check_command(const Options& options) {
  Session session(options);
  const Analysis& analysis = session.analysis();
  session.start_engine();
  const double log_density = session.start(analysis.chains.front())->log_density();
  fmt::print("{} is valid, read as BEAST {}. The start state has log density {:.4f} on {}.\n", options.analysis_file,
             release_name(analysis.dialect.release), log_density, session.device().id);
  print_partitions(session);
  print_priors(analysis, analysis.chains.front());
  print_memory(session);
}

}  // namespace harrier
