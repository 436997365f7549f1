#include "file_claims.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "file/output_file.h"
#include "base/fail.h"

namespace rwd::cli {
namespace {

std::string resolved(const std::string& path) {
  std::error_code error;
  const std::string found = weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : found;
}

/// Any number of outputs may go to one device or pipe.
bool is_shareable(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored);
}

bool same_file(const std::string& path, const std::string& existing) {
  std::error_code ignored;
  return !is_shareable(path) && std::filesystem::equivalent(path, existing, ignored);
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
  // What does not exist cannot be destroyed. It is a preset's name, or an error for the reader.
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) return {};
  inputs_.push_back(path);
  Result<> result;
  std::erase_if(outputs_, [&](const auto& entry) {
    if (!entry.second.touches(path)) return false;
    result = destroys_input(entry.second.path, path);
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
  return outputs_.contains(resolved(path));
}

Result<> FileClaims::add(Output output) {
  for (const std::string& input : inputs_) {
    if (output.touches(input)) return destroys_input(output.path, input);
  }
  const std::array names{resolved(output.path), resolved(output.partial)};
  for (const std::string& name : names) {
    const auto other = outputs_.find(name);
    if (other == outputs_.end() || is_shareable(name)) continue;
    const std::string other_path = other->second.path;
    std::erase_if(outputs_, [&](const auto& entry) { return entry.second.path == other_path; });
    return fail(Reason::Usage, "{} would be written as two outputs. Choose another.", output.path);
  }
  for (const std::string& name : names) outputs_.emplace(name, output);
  return {};
}

}  // namespace rwd::cli
