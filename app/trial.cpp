#include "app/trial.h"

#include "app/memory.h"
#include "core/error.h"
#include "core/stopwatch.h"
#include "likelihood/devices/child_process.h"

#include "mcmc/chain.h"

namespace harrier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trial, seconds, log_likelihoods, peak_host_bytes)

namespace {

class RecordingEngine final : public Engine {
 public:
  RecordingEngine(std::unique_ptr<Engine> engine, std::vector<double>& record)
      : engine_(std::move(engine)), record_(record) {}

  bool keeps_proposals(int partition) const override { return engine_->keeps_proposals(partition); }

  void evaluate(std::span<const Task> tasks, std::span<double> log_likelihoods) override {
    engine_->evaluate(tasks, log_likelihoods);
    record_.insert(record_.end(), log_likelihoods.begin(), log_likelihoods.end());
  }

 private:
  std::unique_ptr<Engine> engine_;
  std::vector<double>& record_;
};

Trial sample(Session& session, const Placement& placement, double seconds) {
  constexpr int kMostStates = 100'000;
  Trial trial;
  session.forget_saved_density();
  RecordingEngine engine(session.start_engine(placement), trial.log_likelihoods);
  const ChainSpec& spec = session.analysis().chains.front();
  const std::unique_ptr<Posterior> posterior = session.start(spec, &engine);
  posterior->compute();  // This takes the proposals' memory too, which would otherwise slow the first steps.
  Chain chain(*posterior, *spec.schedule, {.seed = session.seed(), .adapts = false, .audits = false});
  const Stopwatch stopwatch;
  do {
    chain.step();
    trial.seconds.push_back(stopwatch.seconds());
  } while (trial.seconds.back() < seconds && chain.state() < kMostStates);
  trial.peak_host_bytes = peak_resident_bytes();
  return trial;
}

}  // namespace

double Trial::states_per_second(std::size_t states) const {
  states = std::min(states, seconds.size());
  return static_cast<double>(states) / seconds[states - 1];
}

Trial run_trial(Session& session, const Placement& placement, double seconds) try {
  require_memory(session, placement);
  return in_child([&] { return sample(session, placement, seconds); }, std::chrono::minutes(30)).get<Trial>();
} catch (const DeviceError& error) {
  return {.failure = error.what()};
}

double speed_ratio(const Trial& first, const Trial& second) {
  return first.states_per_second(second.seconds.size()) / second.states_per_second(first.seconds.size());
}

}  // namespace harrier
