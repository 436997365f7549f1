#pragma once

#include <stdexcept>
#include <string>

#include "rwd/result.h"

namespace rwd::test {

/// The value of a result that the test needs in order to go on.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// "reason: message" of a failed result, or "ok".
template <class T>
std::string outcome(const Result<T>& result) {
  if (result) return "ok";
  return std::string(name_of(result.error().reason)) + ": " + result.error().message;
}

}  // namespace rwd::test
