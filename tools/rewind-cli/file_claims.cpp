#include "file_claims.h"

#include <algorithm>
#include <filesystem>

#include "rwd/core/fail.h"
#include "rwd/core/output_file.h"

namespace rwd::cli {
namespace {

bool same_file(const std::string& a, const std::string& b) {
  std::error_code error;
  if (std::filesystem::exists(a, error)) {
    return std::filesystem::is_regular_file(a, error) && std::filesystem::equivalent(a, b, error);
  }
  const auto resolved = [&](const std::string& path) {
    return weakly_canonical(std::filesystem::absolute(path, error), error);
  };
  return resolved(a) == resolved(b) && !error;
}

Error destroys_input(const std::string& output, const std::string& input) {
  return fail(Reason::Usage, "writing {} would destroy the input {}. Choose another output.",
              output, input);
}

}  // namespace

bool FileClaims::Output::touches(const std::string& file) const {
  return same_file(path, file) || same_file(partial, file);
}

Result<> FileClaims::reads(const std::string& path) {
  // Otherwise it is a preset's name, or the reader will say that it is missing.
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) return {};
  inputs_.push_back(path);
  Result<> result;
  std::erase_if(outputs_, [&](const Output& output) {
    if (!output.touches(path)) return false;
    result = destroys_input(output.path, path);
    return true;
  });
  return result;
}

Result<> FileClaims::writes(const std::string& path) {
  return add({path, OutputFile::partial_path_of(path)});
}

Result<> FileClaims::writes_sparing_inputs(const std::string& path) {
  const std::string usual = OutputFile::partial_path_of(path);
  const auto is_usual = [&](const std::string& input) { return same_file(usual, input); };
  return add({path, std::ranges::any_of(inputs_, is_usual) ? path : usual});
}

bool FileClaims::may_write(const std::string& path) const {
  return std::ranges::count(outputs_, path, &Output::path) != 0;
}

Result<> FileClaims::add(Output output) {
  for (const std::string& input : inputs_) {
    if (output.touches(input)) return destroys_input(output.path, input);
  }
  const auto clashes = [&](const Output& other) {
    return other.touches(output.path) || other.touches(output.partial);
  };
  if (std::erase_if(outputs_, clashes) != 0)
    return fail(Reason::Usage, "{} would be written as two outputs. Choose another.", output.path);
  outputs_.push_back(std::move(output));
  return {};
}

}  // namespace rwd::cli
