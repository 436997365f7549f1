#pragma once

// Each reader of untrusted bytes, as a function for libFuzzer and for the tests.
// docs/contributing.md says how to run them.

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.h"
#include "rwd/result.h"

namespace rwd::fuzz {

using Seeds = std::vector<Buffer>;

/// `folder` is temporary, and the only place where a target writes.
struct Target {
  std::string_view name;
  /// Inputs that `run` accepts.
  Result<Seeds> (*seeds)(const std::string& folder);
  /// Any error is a good answer. A finding is a call that does not return one.
  Result<> (*run)(Bytes input, const std::string& folder);
  /// The input is full of offsets, so few mutations survive a change of length.
  bool has_offsets = false;
};

extern const Target recording_target;
extern const Target snapshot_target;
extern const Target scenario_target;
extern const Target rube_target;
extern const Target dump_target;
extern const Target log_target;
extern const Target console_target;

inline constexpr std::array targets{&recording_target, &snapshot_target, &scenario_target,
                                    &rube_target,      &dump_target,     &log_target,
                                    &console_target};

/// How far a target simulates what it has read.
inline constexpr Tick steps = 4;

inline Buffer buffer_of(std::string_view text) {
  const Bytes bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

inline std::string text_of(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace rwd::fuzz
