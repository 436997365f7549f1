#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "check/present/report.h"

namespace rwd {

enum class ExportFormat : std::uint8_t { Chain, Scenario, Trace, Csv };

inline constexpr std::array<std::string_view, 4> export_format_names{"chain", "scenario", "trace",
                                                                     "csv"};

struct ExportOptions {
  ExportFormat format = ExportFormat::Chain;
  Progress progress = no_progress;
  /// The first and the last tick whose rows are written. By default, those of the recording.
  std::optional<Tick> from{};
  std::optional<Tick> to{};
};

/// Writes a recording as text; `export --help` has the formats. A trace and a CSV of a file
/// without poses are replayed, and fail like a replay. A failure leaves no file, and does not harm
/// one that is at `output`.
Report export_recording(const std::string& path, const std::string& output,
                        const ExportOptions& options = {});

}  // namespace rwd
