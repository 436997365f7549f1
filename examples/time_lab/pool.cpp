#include "pool.h"

#include <algorithm>
#include <string>
#include <utility>

namespace time_lab {
namespace {

bool made_by_confirm(const rwd::Commit& commit) {
  return commit.origin && commit.origin->tick == commit.tick;
}

}  // namespace

Pool::Handle Pool::handle_of(std::uint32_t body) const {
  const auto found = by_body_.find(body);
  if (found == by_body_.end()) return {};
  return {found->second, items_[found->second].generation};
}

Pool::State Pool::state_of(Handle handle) const {
  if (handle.index >= items_.size()) return State::Free;
  const Item& item = items_[handle.index];
  return item.generation == handle.generation ? item.state : State::Free;
}

Sprite* Pool::sprite(Handle handle) {
  return state_of(handle) == State::Shown ? &items_[handle.index].sprite : nullptr;
}

bool Pool::lose(Handle handle) {
  if (state_of(handle) == State::Free) return false;
  items_[handle.index].state = State::Lost;
  return true;
}

std::size_t Pool::count(State state) const {
  return std::ranges::count(items_, state, &Item::state);
}

rwd::Result<> Pool::check(rwd::Showing why, const rwd::View& view) {
  if (why != rwd::Showing::Confirm) return Decorator::check(why, view);
  for (const rwd::Pose& body : view.bodies()) {
    if (state_of(handle_of(body.id)) != State::Lost) continue;
    return rwd::Error{rwd::Reason::Refused,
                      "the sprite of body " + std::to_string(body.id) +
                          " is lost. Preview a tick without that body, or cancel.",
                      {{"why", "lost_sprite"}, {"body", body.id}}};
  }
  return Decorator::check(why, view);
}

rwd::Result<> Pool::show(rwd::Showing why, const rwd::View& view) {
  show_only(view);
  return Decorator::show(why, view);
}

void Pool::joined(const rwd::Commit& commit, const rwd::View& view) {
  // Any other new epoch is a new scene, where the same ids mean other bodies.
  if (commit.epoch != epoch_ && !made_by_confirm(commit)) by_body_.clear();
  epoch_ = commit.epoch;

  std::vector<std::size_t> needed;
  needed.reserve(view.bodies().size());
  for (const rwd::Pose& body : view.bodies()) needed.push_back(rent(body.id));
  holds_.add(commit, std::move(needed));
  show_only(view);
  Decorator::joined(commit, view);
}

void Pool::left(const rwd::Commit& commit) {
  for (const std::size_t index : holds_.remove(commit)) release(index);
  Decorator::left(commit);
}

std::size_t Pool::rent(std::uint32_t body) {
  if (const auto found = by_body_.find(body); found != by_body_.end()) return found->second;
  if (free_.empty()) {
    free_.push_back(items_.size());
    items_.emplace_back();
  }
  const std::size_t index = free_.back();
  free_.pop_back();
  items_[index].body = body;
  items_[index].state = State::Shown;
  by_body_[body] = index;
  return index;
}

void Pool::release(std::size_t index) {
  Item& item = items_[index];
  if (handle_of(item.body).index == index) by_body_.erase(item.body);
  item = {.generation = item.generation + 1};
  free_.push_back(index);
}

void Pool::show_only(const rwd::View& view) {
  for (Item& item : items_)
    if (item.state == State::Shown) item.state = State::Quarantined;
  for (const rwd::Pose& body : view.bodies()) {
    const Handle handle = handle_of(body.id);
    if (state_of(handle) == State::Quarantined) items_[handle.index].state = State::Shown;
  }
}

}  // namespace time_lab
