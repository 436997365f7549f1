#pragma once

#include "check/present/report.h"
#include "file/recording.h"
#include "file/writer.h"

namespace rwd {

/// The facts that `record` and `info` both give of a recording.
[[nodiscard]] Facts summary_of(const Header& header, const Index& index, std::uint64_t bytes);

[[nodiscard]] inline Facts summary_of(const Header& header, const Writer& writer) {
  return summary_of(header, writer.index(), writer.bytes());
}

[[nodiscard]] Report info(const Recording& recording);

}  // namespace rwd
