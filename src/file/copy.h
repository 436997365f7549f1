#pragma once

#include "base/progress.h"
#include "file/recording.h"
#include "file/writer.h"

namespace rwd {

/// Starts a new recording with the ticks and keyframes of another, up to `last`. Nothing is
/// simulated. The writer is left open, to go on or to finish. A failure leaves no file.
Result<Writer> copy_recording(const Recording& from, Tick last, const Header& header,
                              OutputFile file, const Progress& progress = no_progress);

/// All that can be reached of a file that is damaged or still being written, and a copy of that.
struct Salvage {
  Scan scanned;
  Recording intact;
  Writer copy;  ///< Not yet finished.

  /// The copy is marked with `stopped`, unless the file had been closed.
  Result<> finish(std::string_view stopped);
};

[[nodiscard]] Result<Salvage> salvage(const std::string& from, const std::string& to,
                                      const Progress& progress = no_progress);

}  // namespace rwd
