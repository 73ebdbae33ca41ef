#pragma once

namespace harrier {

/// From now on, a scheduler's warning signals and an interrupt ask the run to stop, in this process and in all that
/// it forks.
void listen_for_stop_signals();

/// The signal that came, or 0.
int stop_signal();

}  // namespace harrier
