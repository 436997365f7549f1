#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace rwd {

/// Tick T is the state after T steps.
using Tick = std::int64_t;

/// Why something failed. Later releases may add reasons at the end.
enum class Reason : std::uint8_t {
  Usage,          ///< The call or command line is wrong.
  BadInput,       ///< A scenario, a level or a value cannot be used.
  Damaged,        ///< Stored bytes are not what was written.
  Io,             ///< A file could not be read or written.
  Limit,          ///< Something exceeds a documented limit.
  Diverged,       ///< Two runs that should be equal are not.
  Length,         ///< Two runs agree, but one ends early.
  NonFinite,      ///< The simulation produced an infinity or a NaN.
  EngineFault,    ///< Box2D failed an assertion or crashed.
  Fingerprint,    ///< Two runs diverged, and they come from different environments.
  Interrupted,    ///< The user stopped the run.
  Hang,           ///< A run made no progress for too long.
  Unmet,          ///< Something other than equality was expected, and did not hold.
  NoFailure,      ///< There was no failure to shrink.
  Refused,        ///< A timeline does not allow the call in its present state.
  FloatMode,      ///< The thread's rounding mode or flush-to-zero has changed.
  OtherBox2d,     ///< The program is linked with another Box2D than Rewind was compiled for.
  ProgramFailed,  ///< A user's program crashed, or exited with a status other than 0.
  NoOutput,       ///< A user's program left nothing to compare.
  NoGolden,       ///< There is no stored run to compare with.
  Unconfirmed,    ///< Two runs first differ in a tick that a ring had only guessed.
  NoEvidence,     ///< Nothing differed, but the check could not have found a difference.
  StoppedEarly,   ///< A recording verifies, but its run did not end well.
  Failed,         ///< One of the gate's checks failed.
  Empty,          ///< The gate found nothing to check.
};

/// The reason as result lines spell it, such as "bad_input".
[[nodiscard]] std::string_view name_of(Reason reason);

/// One `key=value` of a result line.
struct Fact {
  Fact(std::string name, std::string_view text) : key(std::move(name)), value(text) {}
  Fact(std::string name, float number);
  template <std::integral T>
  Fact(std::string name, T number) : key(std::move(name)), is_text(false) {
    if constexpr (std::same_as<T, bool>) {
      value = number ? "true" : "false";
    } else {
      value = std::to_string(number);
    }
  }

  std::string key;
  std::string value;
  bool is_text = true;  ///< Otherwise `value` is a JSON number or boolean.
};

using Facts = std::vector<Fact>;

struct Error {
  Reason reason = Reason::Usage;
  std::string message{};  ///< Where, what, and what to do about it.
  Facts facts{};          ///< The same for a program, such as `tick` and `body`.
};

/// A value, or the error that prevented it.
template <class T = void>
class [[nodiscard]] Result {
 public:
  Result(T value) : content_(std::move(value)) {}
  Result(Error error) : content_(std::move(error)) {}

  explicit operator bool() const { return content_.index() == 0; }

  /// These throw std::bad_variant_access if the result holds the other thing.
  T& operator*() & { return std::get<0>(content_); }
  const T& operator*() const& { return std::get<0>(content_); }
  T operator*() && { return std::get<0>(std::move(content_)); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  [[nodiscard]] const Error& error() const { return std::get<1>(content_); }

 private:
  std::variant<T, Error> content_;
};

template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  [[nodiscard]] const Error& error() const { return error_.value(); }

 private:
  std::optional<Error> error_;
};

}  // namespace rwd
