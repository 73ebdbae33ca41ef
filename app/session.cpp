#include "app/session.h"

#include <fmt/core.h>

#include <cmath>

#include "app/console.h"
#include "core/error.h"
#include "io/text.h"
#include "io/xml/reader.h"
#include "model/distribution/priors.h"

namespace harrier {
namespace {

/// The parameters that a term reads, or a prior's subjects, with their first values.
std::string describe_inputs(const Term& term, const Graph& graph) {
  std::vector<Statistic*> shown;
  if (const auto* prior = dynamic_cast<const Prior*>(&term)) {
    shown.assign(prior->subjects().begin(), prior->subjects().end());
  } else {
    for (Node* node : graph.with_inputs({term.inputs().begin(), term.inputs().end()})) {
      if (auto* variable = dynamic_cast<Variable*>(node); variable != nullptr && !variable->name().empty()) {
        shown.push_back(variable);
      }
    }
  }
  constexpr int kMostValues = 6;
  std::string text;
  for (const Statistic* statistic : shown) {
    text += fmt::format("{}{} =", text.empty() ? " at " : ", ", one_line(statistic->name()));
    for (int index = 0; index < std::min(statistic->size(), kMostValues); ++index) {
      text += fmt::format(" {:.6g}", statistic->value(index));
    }
    if (statistic->size() > kMostValues) text += " ...";
  }
  return text;
}

}  // namespace

Session::Session(const Options& options)
    : options_(options),
      analysis_(read_analysis(read_file(options.analysis_file), options.analysis_file,
                              {options.seed, options.beast_version})) {
  for (const std::string& notice : analysis_->notices) print_notice(notice);
  if (!options.state_file.empty())
    loaded_ = load_beast_state(read_file(options.state_file), options.state_file, *analysis_);

  std::vector<Node*> wanted;
  for (ChainSpec& chain : analysis_->chains) {
    chain.length = options.chain_length.value_or(chain.length);
    for (LogSpec& log : chain.logs) {
      if (log.destination) log.every = options.log_every.value_or(log.every);
    }
    wanted.push_back(chain.target);
    for (Node* node : chain.observed()) wanted.push_back(node);
  }
  for (Node* node : analysis_->graph.with_inputs(wanted)) {
    if (auto* likelihood = dynamic_cast<TreeLikelihood*>(node))
      likelihoods_.emplace_back(likelihood)->enlist(partitions_);
  }
}

void Session::start_engine() {
  if (options_.sample_prior) partitions_.clear();
  device_ = choose_device(options_.device, partitions_);
  threads_ = choose_threads(device_, partitions_, options_.threads);
  if (!partitions_.empty()) engine_ = make_engine(device_, partitions_, threads_);
}

std::unique_ptr<Posterior> Session::start(const ChainSpec& chain) {
  auto posterior = std::make_unique<Posterior>(analysis_->graph, *chain.target, chain.observed(), engine_.get());
  posterior->compute();
  if (const Term* term = posterior->impossible_term()) explain_impossible(*term);

  const bool is_saved_chain = loaded_ && &chain == &analysis_->chains.front() && !options_.sample_prior;
  if (is_saved_chain && std::abs(posterior->log_density() - loaded_->log_density) > 0.1) {
    print_notice(
        fmt::format("{}: BEAST had a log density of {} at this state, and Harrier has {}. Either the XML has "
                    "changed, or BEAST's model differs as a notice above says; see --beast-version",
                    options_.state_file, loaded_->log_density, posterior->log_density()));
  }
  return posterior;
}

void Session::explain_impossible(const Term& term) const {
  throw InputError(
      fmt::format("{}: the chain cannot start: {} has a log density of {}{}. Change the start values or the "
                  "starting tree so that it is possible",
                  analysis_->places.at(&term), in_quotes(term.name()), format_number(term.log_density()),
                  describe_inputs(term, analysis_->graph)));
}

}  // namespace harrier
