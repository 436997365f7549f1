#pragma once

#include "file/notes.h"
#include "file/stored_state.h"

namespace rwd {

/// The notes of a tick, and some of objects that are gone: to drop those takes the tick's state.
class RunningNotes {
 public:
  /// Whether they have doubled since those were last dropped.
  [[nodiscard]] bool have_grown() const { return count_rows() > 2 * living_rows_ + 64; }

  void drop_the_gone(StoredState state) {
    state.forget_the_gone(notes);
    living_rows_ = count_rows();
  }

  Notes notes;

 private:
  [[nodiscard]] std::size_t count_rows() const {
    return notes.names.size() + notes.user_data.size();
  }

  std::size_t living_rows_ = 0;
};

}  // namespace rwd
