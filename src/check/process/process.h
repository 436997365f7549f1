#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

#include "file/file.h"
#include "rwd/result.h"

namespace rwd {

/// How a process ended.
struct Exit {
  int status = 0;  ///< As a shell gives it: 128 plus the signal, if one ended the process.
  int signal = 0;

  /// For a process whose parent has not said which signal ended it.
  static constexpr int hidden_signal = -1;

  /// "exited with status 3", or "was ended by signal 11 (Segmentation fault)".
  [[nodiscard]] std::string text() const;
};

/// Such as "signal 11 (Segmentation fault)".
[[nodiscard]] std::string signal_text(int signal);

[[nodiscard]] Exit exit_from(int wait_status);

struct Pipe {
  File reading;
  File writing;
};

[[nodiscard]] Result<Pipe> open_pipe();

struct Launch {
  std::vector<std::string> arguments;      ///< The first is looked up on the PATH.
  std::vector<std::string> environment{};  ///< `NAME=value`, over this process's own.
  /// The descriptors that become its standard input, output and error.
  int input = 0;
  int output = 1;
  int errors = 2;
};

/// `NAME=first`, and after a colon whatever the variable holds now.
[[nodiscard]] std::string prepended(const char* name, const std::string& first);

/// What to add to a program's environment, for it to load that library first.
[[nodiscard]] std::vector<std::string> settings_to_preload(const std::string& library);

[[nodiscard]] Result<pid_t> launch(const Launch& what);
Exit wait_for(pid_t process);

}  // namespace rwd
