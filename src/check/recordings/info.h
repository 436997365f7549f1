#pragma once

#include "file/writer.h"
#include "file/recording.h"
#include "check/present/report.h"

namespace rwd {

/// How many ticks resyncs have skipped, why the run ended early and what signal ended its program,
/// as far as they apply. Every check of such a recording says so. `suffix` ends each key.
[[nodiscard]] Facts incomplete_facts(const Index& index, const std::string& suffix = "");

/// The facts that `record` and `info` both give of a recording.
[[nodiscard]] Facts summary_of(const Header& header, const Index& index, std::uint64_t bytes);

[[nodiscard]] inline Facts summary_of(const Header& header, const Writer& writer) {
  return summary_of(header, writer.index(), writer.bytes());
}

[[nodiscard]] Report info(const Recording& recording);

}  // namespace rwd
