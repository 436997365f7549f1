#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "decorator.h"
#include "holds.h"

namespace time_lab {

/// Stands for whatever presents a body.
struct Sprite {
  rwd::Vec2 position{};
  float angle = 0;
};

/// Rents a sprite to each body, and keeps it for that body while any entry of history can show it.
class Pool final : public Decorator {
 public:
  /// Good for one rental. The default names nothing.
  struct Handle {
    std::size_t index = SIZE_MAX;
    std::uint64_t generation = 0;

    bool operator==(const Handle&) const = default;
  };

  enum class State : std::uint8_t {
    Free,
    Shown,        ///< Its body is in the tick that is shown.
    Quarantined,  ///< Its body is only in other ticks.
    Lost,
  };

  explicit Pool(rwd::Binding* inner) : Decorator(inner) {}

  /// Names nothing unless some entry has the body.
  [[nodiscard]] Handle handle_of(std::uint32_t body) const;

  /// `Free` once the rental is over, whoever has the sprite now.
  [[nodiscard]] State state_of(Handle handle) const;

  /// Null unless the state is `Shown`. Good until the timeline next changes.
  [[nodiscard]] Sprite* sprite(Handle handle);

  /// Reports that something else destroyed the sprite. Its body gets no other, so the ticks that
  /// have the body can be previewed but not confirmed. Returns false if the rental is over.
  bool lose(Handle handle);

  [[nodiscard]] std::size_t count(State state) const;

  rwd::Result<> check(rwd::Showing why, const rwd::View& view) override;
  rwd::Result<> show(rwd::Showing why, const rwd::View& view) override;
  void joined(const rwd::Commit& commit, const rwd::View& view) override;
  void left(const rwd::Commit& commit) override;

 private:
  struct Item {
    Sprite sprite{};
    State state = State::Free;
    std::uint64_t generation = 0;
    std::uint32_t body = 0;
  };

  std::size_t rent(std::uint32_t body);
  void release(std::size_t index);
  void show_only(const rwd::View& view);

  std::vector<Item> items_;
  std::vector<std::size_t> free_;
  std::map<std::uint32_t, std::size_t> by_body_;  ///< Of the present scene.
  Holds<std::size_t> holds_;
  std::uint64_t epoch_ = 0;
};

}  // namespace time_lab
