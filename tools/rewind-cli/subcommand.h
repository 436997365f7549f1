#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "check/present/report.h"

#include "file_claims.h"

namespace rwd::cli {

/// One positional argument or option. Subcommands describe theirs as plain data, which keeps CLI11
/// in one file.
struct Option {
  enum class Role : std::uint8_t { Value, Flag, InputFile, OutputFile };

  std::string name;  ///< "RUN", "--jobs" or "-o,--output".
  std::string value_name;
  std::string help;
  std::function<Result<>(const std::string&)> take;
  Role role = Role::Value;
  bool required = false;
  bool repeats = false;
};

/// A `take` that refuses only empty text.
[[nodiscard]] std::function<Result<>(const std::string&)> store_text(std::string& value);

/// The position of `text` among `words`, in any letter case.
[[nodiscard]] Result<std::size_t> parse_word(std::string_view text,
                                             std::span<const std::string_view> words);

[[nodiscard]] Option flag(std::string name, bool& value, std::string help);
[[nodiscard]] Option input_file(std::string name, std::string& path, std::string help);
[[nodiscard]] Option output_file(std::string name, std::string& path, std::string help);
/// A required `--output` that refuses standard output, where result lines would damage it.
[[nodiscard]] Option recording_output(std::string& path);
[[nodiscard]] Option required(Option option);

/// A decimal number from `low` to `high`.
[[nodiscard]] Result<std::int64_t> parse_number(std::string_view text, std::int64_t low,
                                                std::int64_t high);

[[nodiscard]] Option number(std::string name, const std::function<void(std::int64_t)>& take,
                            std::int64_t low, std::int64_t high, std::string help);

template <class T>
[[nodiscard]] Option number(std::string name, T& value, std::int64_t low, std::int64_t high,
                            std::string help) {
  return number(std::move(name),
                std::function([&value](std::int64_t taken) { value = static_cast<T>(taken); }), low,
                high, std::move(help));
}

/// One of `words`, in any letter case. `value` becomes the enumerator at the same position.
[[nodiscard]] Option choice(std::string name, const std::function<void(std::size_t)>& take,
                            std::span<const std::string_view> words, std::string help);

template <class Enum>
[[nodiscard]] Option choice(std::string name, Enum& value, std::span<const std::string_view> words,
                            std::string help) {
  return choice(std::move(name),
                std::function([&value](std::size_t taken) { value = static_cast<Enum>(taken); }),
                words, std::move(help));
}

/// `--jobs`, which starts out as the number of cores.
[[nodiscard]] Option jobs_option(int& jobs);

/// The parts of a comma-separated list.
[[nodiscard]] std::vector<std::string_view> split_list(std::string_view text);

struct Usage {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;
  /// If the subcommand runs a program, where all that follows `--` goes.
  std::optional<std::vector<std::string>>* program = nullptr;

  bool takes_anything = false;  ///< It will not run here, and must get to say so.
};

class Subcommand {
 public:
  virtual ~Subcommand() = default;

  /// The options write into this object, before `run`.
  [[nodiscard]] virtual Usage usage() = 0;
  virtual Report run(const Progress& progress) = 0;

  /// Gets the verdict before it is printed, also if the command line was wrong and `run` was not
  /// called.
  virtual Result<> conclude(Report& /*report*/) { return {}; }

  /// False with --json, where all output has to wait in the report.
  bool prints_lines = true;

  /// Has the files of the options before `run`, which adds those that it learns of.
  FileClaims files;
};

std::unique_ptr<Subcommand> make_record();
std::unique_ptr<Subcommand> make_replay();
std::unique_ptr<Subcommand> make_oracle();
std::unique_ptr<Subcommand> make_diff();
std::unique_ptr<Subcommand> make_info();
std::unique_ptr<Subcommand> make_eval();
std::unique_ptr<Subcommand> make_sweep();
std::unique_ptr<Subcommand> make_gate();
std::unique_ptr<Subcommand> make_minimize();
std::unique_ptr<Subcommand> make_export();
std::unique_ptr<Subcommand> make_fork();
std::unique_ptr<Subcommand> make_timeline();
std::unique_ptr<Subcommand> make_recover();
std::unique_ptr<Subcommand> make_serve();
std::unique_ptr<Subcommand> make_view();

}  // namespace rwd::cli
