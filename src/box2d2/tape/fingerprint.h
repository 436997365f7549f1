#pragma once

#include "file/fingerprint.h"

namespace rwd {

/// This process's fingerprint. The promise is: same fingerprint, same bits.
[[nodiscard]] const Fingerprint& local_fingerprint();

/// The same for a game's recording, where each step says which contact solver it used.
[[nodiscard]] Fingerprint game_fingerprint();

}  // namespace rwd
