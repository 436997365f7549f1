#pragma once

#include <cstdint>
#include <functional>

#include "rwd/result.h"

namespace rwd {

/// Hears how far long work has come, and may stop it by failing.
using Progress = std::function<Result<>(std::int64_t done, std::int64_t total)>;

inline Result<> no_progress(std::int64_t /*done*/, std::int64_t /*total*/) { return {}; }

/// The same progress, with a total that whoever reports it does not know.
[[nodiscard]] inline Progress out_of(std::int64_t total, const Progress& progress) {
  return [total, &progress](std::int64_t done, std::int64_t /*unknown*/) {
    return progress(done, total);
  };
}

}  // namespace rwd
