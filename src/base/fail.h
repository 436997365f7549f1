#pragma once

// Making errors.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/try.h"
#include "rwd/result.h"

namespace rwd {

/// The value of the first fact with this key, or "".
[[nodiscard]] inline std::string value_in(const Facts& facts, std::string_view key) {
  const auto found = std::ranges::find(facts, key, &Fact::key);
  return found != facts.end() ? found->value : "";
}

inline void append(Facts& facts, const Facts& more) {
  facts.insert(facts.end(), more.begin(), more.end());
}

/// Whether the reason is what a check found, as opposed to why it could not run.
[[nodiscard]] constexpr bool is_verdict(Reason reason) {
  return reason != Reason::Usage && reason != Reason::BadInput && reason != Reason::Damaged &&
         reason != Reason::Io && reason != Reason::Limit && reason != Reason::OtherBox2d &&
         reason != Reason::Empty;
}

template <class... Args>
[[nodiscard]] Error fail(Reason reason, fmt::format_string<Args...> format, Args&&... args) {
  return {reason, fmt::format(format, std::forward<Args>(args)...)};
}

/// Puts `place` before the error's message: a file, a line in one, or a tick.
[[nodiscard]] inline Error within(std::string_view place, Error error) {
  error.message = fmt::format("{}: {}", place, error.message);
  return error;
}

[[nodiscard]] inline Error with_facts(Error error, const Facts& facts) {
  append(error.facts, facts);
  return error;
}

}  // namespace rwd
