#pragma once

#include <memory>
#include <vector>

#include "rwd/context.h"
#include "schema/input.h"

namespace rwd {

/// Messages that wait for their tick, within a fixed capacity.
class Inbox {
 public:
  void reserve(std::size_t capacity);

  [[nodiscard]] bool has_seen(std::uint64_t id) const;
  [[nodiscard]] bool switches_by(Tick tick) const;
  [[nodiscard]] bool is_full() const { return waiting_.size() == capacity_; }
  [[nodiscard]] std::size_t size() const { return waiting_.size(); }

  void add(Message message);

  /// Takes out those for `tick`, in the order they came. They are valid until the next call.
  std::span<const Message> seal(Tick tick);

  /// Forgets the ids too.
  void clear() noexcept;

 private:
  std::size_t capacity_ = 0;
  std::vector<Message> waiting_;
  std::vector<Message> sealed_;
  std::vector<std::uint64_t> recent_ids_;  // A ring, once it is full.
  std::size_t ids_added_ = 0;
};

}  // namespace rwd
