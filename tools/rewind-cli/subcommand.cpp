#include "subcommand.h"

#include <fmt/format.h>

#include "base/fail.h"
#include "base/text.h"

#include "platform.h"

namespace rwd::cli {

std::function<Result<>(const std::string&)> store_text(std::string& value) {
  return [&value](const std::string& text) -> Result<> {
    if (text.empty()) return fail(Reason::Usage, "the value is empty");
    value = text;
    return {};
  };
}

Result<std::size_t> parse_word(std::string_view text, std::span<const std::string_view> words) {
  if (const std::optional<std::size_t> found = find_word(text, words)) return *found;
  return fail(Reason::Usage, "unknown value {}{}", quote(text), suggestion(text, words));
}

Option flag(std::string name, bool& value, std::string help) {
  const auto take = [&value](const std::string& /*text*/) {
    value = true;
    return Result<>();
  };
  return {std::move(name), "", std::move(help), take, Option::Role::Flag};
}

Option input_file(std::string name, std::string& path, std::string help) {
  return {std::move(name), "FILE", std::move(help), store_text(path), Option::Role::InputFile};
}

Option output_file(std::string name, std::string& path, std::string help) {
  return {std::move(name), "FILE", std::move(help), store_text(path), Option::Role::OutputFile};
}

Option recording_output(std::string& path) {
  Option option = required(output_file("-o,--output", path, "The recording to write"));
  option.take = [&path](const std::string& text) -> Result<> {
    if (is_standard_output(text)) {
      return fail(Reason::Usage, "{} is standard output, where the result lines go. Name a file.",
                  text);
    }
    return store_text(path)(text);
  };
  return option;
}

Option required(Option option) {
  option.required = true;
  return option;
}

Result<std::int64_t> parse_number(std::string_view text, std::int64_t low, std::int64_t high) {
  const std::optional<std::int64_t> value = parse_integer(text);
  if (value && *value >= low && *value <= high) return *value;
  const Reason reason = value && *value > high ? Reason::Limit : Reason::Usage;
  return fail(reason, "{} is not a whole number from {} to {}", quote(text), low, high);
}

Option number(std::string name, const std::function<void(std::int64_t)>& take, std::int64_t low,
              std::int64_t high, std::string help) {
  const auto parse = [=](const std::string& text) -> Result<> {
    RWD_LET(value, parse_number(text, low, high));
    take(value);
    return {};
  };
  return {std::move(name), "N", std::move(help), parse};
}

Option choice(std::string name, const std::function<void(std::size_t)>& take,
              std::span<const std::string_view> words, std::string help) {
  const auto parse = [=](const std::string& text) -> Result<> {
    RWD_LET(position, parse_word(text, words));
    take(position);
    return {};
  };
  return {std::move(name), words.size() > 4 ? "NAME" : fmt::format("{}", fmt::join(words, "|")),
          std::move(help), parse};
}

Option jobs_option(int& jobs) {
  jobs = usable_jobs();
  return number("-j,--jobs", jobs, 1, 1024, "How many cores to use (default: all)");
}

std::vector<std::string_view> split_list(std::string_view text) {
  std::vector<std::string_view> parts = split(text, ',');
  for (std::string_view& part : parts) {
    while (part.starts_with(' ')) part.remove_prefix(1);
  }
  return parts;
}

}  // namespace rwd::cli
