#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "record/format/file.h"
#include "verify/present/report.h"
#include "verify/process/temporary_folder.h"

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

inline Result<> verdict_of(const Report& report) {
  return report.failure ? *report.failure : Result<>();
}
inline void must(const Report& report) { must(verdict_of(report)); }
inline std::string outcome(const Report& report) { return outcome(verdict_of(report)); }

using Words = std::vector<std::string>;

/// A path in the checkout.
std::string source_path(const std::string& relative);

std::string read_bytes(const std::string& path);

/// A folder that lasts as long as the test.
class Scratch {
 public:
  [[nodiscard]] std::string path(const std::string& name = "") const {
    return folder_.path() + '/' + name;
  }

  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& content) const;

 private:
  TemporaryFolder folder_ = must(TemporaryFolder::create());
};

std::string copies_of(std::string_view unit, std::size_t count);

}  // namespace rwd::test
