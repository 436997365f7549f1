#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/fail.h"

namespace rwd::dump {

struct Statement {
  /// Its tokens up to the semicolon, with `#` for each number: `bd.position.Set(#,#)`.
  std::string form;
  std::vector<double> numbers;
  std::string_view text;  ///< As it is in the file.
};

/// Finds a dump's statements in a text. It passes over what else is on their lines or between them,
/// such as a log's prefixes and messages, unless that is code.
class Statements {
 public:
  Statements(std::string_view text, std::string path);
  Statements(const Statements&) = delete;

  /// Goes to the next place where a dump begins. False, and at the end, if there is none.
  bool find_beginning();

  /// False at the end of the text.
  Result<bool> next(Statement& statement);

  /// What has not been read yet, and all that has.
  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] std::string_view passed() const {
    return std::string_view(text_).substr(0, text_.size() - rest_.size());
  }

  /// Puts the line and column of `part`, which is a view of this text, before the message.
  [[nodiscard]] Error locate(std::string_view part, Error error) const;

  /// The error for a statement that no dump has.
  [[nodiscard]] Error foreign(std::string_view statement) const;

  /// The error for one that uses a variable which is not there.
  [[nodiscard]] Error undeclared(std::string_view statement) const;

 private:
  Result<> skip_to_statement();

  std::string text_;
  std::string path_;
  std::string_view rest_;
};

}  // namespace rwd::dump
