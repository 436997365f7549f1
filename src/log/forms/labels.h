#pragma once

#include "log/forms/log_record.h"

namespace rwd {

/// What a line's labels have shown.
struct LineLabels {
  std::optional<Tick> tick{};
  bool mentions_tick = false;  ///< Also if what follows the label is no tick, as in `frame -1`.
  bool has_digest = false;
  bool has_body = false;  ///< Not by `id` or `name`, which a thread or a file may have too.
  bool has_value = false;
};

/// Adds the values that the line labels, as in `x=1.5` or `frame 7`, and as `text` all else that
/// follows the first label.
LineLabels add_labelled_cells(std::string_view line, Cells& cells);

}  // namespace rwd
