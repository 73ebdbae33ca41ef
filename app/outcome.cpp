#include "app/outcome.h"

#include <new>

#include "core/error.h"

namespace harrier {

Outcome Outcome::of_exception() try { throw; } catch (const InputError& error) {
  return {kBadInput, error.what()};
} catch (const DeviceError& error) {
  return {kNoDevice, error.what()};
} catch (const std::bad_alloc&) {
  return {kFailed, "out of memory. `harrier check` shows how much the analysis needs"};
} catch (const std::exception& error) {
  return {kFailed, error.what()};
}

}  // namespace harrier
