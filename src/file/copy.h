#pragma once

#include "base/progress.h"
#include "file/recording.h"
#include "file/writer.h"

namespace rwd {

/// Starts a new recording with the ticks and keyframes of another, up to `last`. Nothing is
/// simulated. The writer is left open, to go on or to finish. A failure leaves no file.
Result<Writer> copy_recording(const Recording& from, Tick last, const Header& header,
                              OutputFile file, const Progress& progress = no_progress);

}  // namespace rwd
