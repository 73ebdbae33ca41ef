#pragma once

#include <optional>
#include <string>
#include <vector>

#include "likelihood/devices/device.h"

namespace harrier {

/// What the batch scheduler says about this job's GPUs, apart from the *_VISIBLE_DEVICES variables.
struct SchedulerGrant {
  std::string source;            ///< For messages, such as "SGE_HGR_gpu=GPU1 GPU2".
  std::vector<std::string> ids;  ///< Node-wide indices, UUIDs, or site names that have no mapping; none repeats.
  Grant without_ids;             ///< What it means if there are no ids, and no variable is set either.
  Problem explanation;           ///< For that case.
};

/// Nothing outside a batch job.
std::optional<SchedulerGrant> scheduler_grant();

/// The cores on this node that OAR has granted, or 0.
int oar_cores();

}  // namespace harrier
