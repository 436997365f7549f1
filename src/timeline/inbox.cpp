#include "timeline/inbox.h"

#include <algorithm>

namespace rwd {
namespace {

constexpr std::size_t ids_remembered = 4096;

}  // namespace

void Inbox::reserve(std::size_t capacity) {
  capacity_ = capacity;
  waiting_.reserve(capacity);
  sealed_.reserve(capacity);
  recent_ids_.reserve(ids_remembered);
}

bool Inbox::has_seen(std::uint64_t id) const {
  return std::ranges::find(recent_ids_, id) != recent_ids_.end();
}

bool Inbox::switches_by(Tick tick) const {
  return std::ranges::any_of(waiting_, [&](const Message& message) {
    return message.command && message.command->kind == CommandKind::SwitchPreset &&
           message.tick.value_or(tick) <= tick;
  });
}

void Inbox::add(Message message) {
  if (message.id) {
    if (recent_ids_.size() < ids_remembered) recent_ids_.emplace_back();
    recent_ids_[ids_added_++ % ids_remembered] = *message.id;
  }
  waiting_.push_back(std::move(message));
}

std::span<const Message> Inbox::seal(Tick tick) {
  const auto is_due = [&](const Message& message) { return message.tick.value_or(tick) == tick; };
  sealed_.clear();
  std::ranges::copy_if(waiting_, std::back_inserter(sealed_), is_due);
  std::erase_if(waiting_, is_due);
  return sealed_;
}

void Inbox::clear() noexcept {
  waiting_.clear();
  recent_ids_.clear();
  ids_added_ = 0;
}

}  // namespace rwd
