#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "io/checkpoint/model_state.h"
#include "io/logs/output_file.h"
#include "io/placement_record.h"

namespace harrier {

struct ChainState {
  ModelState model{};
  std::vector<MoveState> moves{};
  PlacementRecord placement{};
};

/// Everything that a run needs to go on as if it had never stopped. docs/checkpoints.md has the format.
struct Checkpoint {
  std::string harrier_version{};
  std::string fingerprint{};                      ///< Of the XML.
  std::map<std::string, std::string> settings{};  ///< The options that shape the samples, by name.
  std::uint64_t seed = 0;
  std::uint64_t start_seed = 0;  ///< For the start values, which also fix the order of the tips.
  int phase = 0;                 ///< Which <mcmc>.
  std::int64_t first_state = 0;  ///< Of that phase.
  std::int64_t state = 0;
  bool finished = false;
  bool logs_begun = false;
  std::vector<LogMark> logs{};       ///< For each of the phase's logs, without any footer.
  std::vector<ChainState> chains{};  ///< The cold one first.
  std::int64_t swaps_proposed = 0;
  std::int64_t swaps_accepted = 0;
};

/// The file is not as it was written. An older checkpoint may serve.
class DamagedCheckpoint : public InputError {
 public:
  using InputError::InputError;
};

bool is_checkpoint(std::string_view text);
std::string format_checkpoint(const Checkpoint& checkpoint);
/// Throws DamagedCheckpoint, or InputError for a format from a later release.
Checkpoint parse_checkpoint(std::string_view text, const std::string& file);

// For passing between the chains of one run.
std::string format_chain_state(const ChainState& state);
ChainState parse_chain_state(std::string_view text);

}  // namespace harrier
