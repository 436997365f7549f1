#include "file_claims.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/fail.h"
#include "file/output_file.h"
#include "system/files.h"

namespace rwd::cli {
namespace {

using system::to_path;

std::string resolved(const std::string& path) {
  std::error_code error;
  const std::filesystem::path found = weakly_canonical(absolute(to_path(path), error), error);
  return error ? path : system::to_text(found);
}

/// Any number of outputs may go to one device or pipe.
bool is_shareable(const std::string& path) {
  std::error_code ignored;
  return exists(to_path(path), ignored) && !is_regular_file(to_path(path), ignored);
}

bool same_file(const std::string& path, const std::string& existing) {
  std::error_code ignored;
  return !is_shareable(path) && equivalent(to_path(path), to_path(existing), ignored);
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
  if (std::error_code ignored; !exists(to_path(path), ignored)) return {};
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
