#pragma once

#include <map>
#include <optional>
#include <string>

#include "app/options.h"
#include "app/session.h"
#include "io/checkpoint/checkpoint_files.h"

namespace harrier {

/// The options that shape the samples, as a checkpoint records them.
std::map<std::string, std::string> settings_of(const Options& options);

/// The checkpoint that the run should go on from, if any. That is its own with --resume, and also when --load-state
/// names a copy of it. Throws InputError if it belongs to another XML, or none is whole.
std::optional<Checkpoint> find_resumption(const Options& options, const Inputs& inputs, const CheckpointFiles& files);

/// Takes the seed, the chain length and the log interval from the checkpoint unless they are given. Throws InputError
/// if an option differs, other than the chain length.
void adopt_settings(const Checkpoint& checkpoint, Options& options);

}  // namespace harrier
