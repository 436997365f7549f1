#pragma once

#include <algorithm>
#include <vector>

#include "rwd/result.h"
#include "schema/basic.h"

namespace rwd {

/// The latest events of one branch, within a fixed capacity.
class Trace {
 public:
  void reserve(std::size_t capacity) { events_.resize(capacity); }

  void add(const Event& event) noexcept {
    if (events_.empty()) return;
    events_[end_++ % events_.size()] = event;
    begin_ = std::max(begin_, end_ - std::min(end_, events_.size()));
  }

  /// Of the steps from `tick` on.
  void discard_from(Tick tick) noexcept {
    while (end_ > begin_ && step_of(at(end_ - 1)) >= tick) --end_;
  }

  [[nodiscard]] std::vector<Event> from(Tick tick) const {
    std::vector<Event> found;
    for (std::size_t i = begin_; i < end_; ++i) {
      if (step_of(at(i)) >= tick) found.push_back(at(i));
    }
    return found;
  }

  /// The tick that the event's step started from.
  [[nodiscard]] static Tick step_of(const Event& event) {
    return event.kind == EventKind::Command ? event.tick : event.tick - 1;
  }

 private:
  [[nodiscard]] const Event& at(std::size_t position) const {
    return events_[position % events_.size()];
  }

  std::vector<Event> events_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

}  // namespace rwd
