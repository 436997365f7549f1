#pragma once

#include "log/constancy.h"
#include "log/final_ticks.h"
#include "log/forms/form.h"
#include "run/run.h"

namespace rwd {

/// A log's ticks. Without `--rollback` they are as written: a link has the records of one tick that
/// follow each other, and the next link may be of an earlier tick.
class LogRun final : public Run {
 public:
  /// Reads the head of the log, to find its form.
  [[nodiscard]] static Result<std::unique_ptr<LogRun>> open(TextLines lines,
                                                            const LogOptions& options);

  /// The same from memory, which must outlive the chain. `name` stands for the path in messages.
  [[nodiscard]] static Result<std::unique_ptr<LogRun>> open(Bytes bytes, std::string name,
                                                            const LogOptions& options = {});

  LogRun(TextLines lines, std::unique_ptr<Form> form, const LogOptions& options);

  [[nodiscard]] TextLines& lines() { return lines_; }

  Result<std::optional<RunTick>> next() override;
  [[nodiscard]] const std::string& path() const override { return lines_.path(); }
  [[nodiscard]] bool is_text() const override { return form_ == nullptr; }
  [[nodiscard]] LogRun* log() override { return this; }

  /// What has been found in the lines that were read so far.
  struct Notes {
    LogTick preamble{};                ///< The records before the first tick.
    std::optional<Error> step_back{};  ///< Where the ticks first go back, without `--rollback`.
    std::optional<Error> unreadable{};
    std::optional<Tick> cut_tick{};   ///< The log stops within a line of this tick.
    std::optional<Tick> last_tick{};  ///< Once the log has ended.
    std::int64_t ticks = 0;
  };
  [[nodiscard]] const Notes& notes() const { return notes_; }
  [[nodiscard]] const Form& form() const { return *form_; }

  /// Whether there were several ticks, which all held the same.
  [[nodiscard]] bool never_changes() const;

  /// Nothing without `--rollback`.
  [[nodiscard]] const std::optional<FinalTicks>& final_ticks() const { return final_ticks_; }

 private:
  std::optional<RunTick> next_as_written();
  std::optional<RunTick> next_final();
  Result<std::optional<LogRecord>> next_record();
  std::optional<RunTick> add(LogRecord record);
  void note_changes(const RunTick& link);

  TextLines lines_;
  std::unique_ptr<Form> form_;
  std::optional<FinalTicks> final_ticks_;
  RecordMaker maker_;
  Cells cells_;
  Notes notes_;
  std::optional<RunTick> begun_;  // The tick of the last record.
  std::optional<Tick> tick_;
  std::int64_t records_ = 0;
  std::int64_t leader_ = 0;
  Constancy values_;
  Constancy text_;
  bool at_end_ = false;
};

}  // namespace rwd
