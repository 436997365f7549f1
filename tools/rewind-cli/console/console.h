#pragma once

#include "timeline/impl.h"

namespace rwd {

/// Carries out the lines of the timeline's console. It does no reading or printing of its own.
class Console {
 public:
  struct Answer {
    Facts status{};      ///< Empty for a blank line, `help` and `quit`.
    std::string note{};  ///< For a person.
    bool quit = false;
    bool refused = false;
  };

  /// `may_write` is asked before each `save`.
  Console(Timeline::Impl& timeline, std::function<Result<>(const std::string&)> may_write,
          Progress progress = no_progress)
      : timeline_(timeline), may_write_(std::move(may_write)), progress_(std::move(progress)) {}

  /// A refused call is an answer. It fails on a malformed line, on a `save` that cannot write, and
  /// with `unmet` on a failed `expect`.
  Result<Answer> run(std::string_view line);

  /// The latched fault of a tick, unless an `expect` has passed since.
  [[nodiscard]] std::optional<Error> unexpected_fault() const;

 private:
  using Words = std::span<const std::string>;

  Result<Answer> run_word(std::string_view word, Words arguments);
  Result<Answer> advance(Words arguments);
  Result<Answer> pick(Words arguments);
  Result<Answer> save(const std::string& path);
  Result<Answer> expect(Words arguments);
  Answer answer(const Result<>& result, const Facts& more = {});

  Timeline::Impl& timeline_;
  std::function<Result<>(const std::string&)> may_write_;
  Progress progress_;
  bool fault_expected_ = false;
  Facts last_;  // The last answer, which `expect` looks at.
};

}  // namespace rwd
