#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <box2d/box2d.h>

namespace netplay {

inline constexpr float time_step = 1.0F / 60;

/// What one player holds down in one tick.
struct Buttons {
  std::int8_t run = 0;  ///< -1, 0 or 1.
  bool jump = false;
  bool fire = false;

  bool operator==(const Buttons&) const = default;
};

enum class Sound : std::uint8_t { Shot, Hit };

/// What tells a sound from the others of its tick.
inline std::uint64_t key_of(Sound sound, int player) {
  return 2 * static_cast<std::uint64_t>(sound) + player;
}

/// Two players shoot at each other among crates. It knows nothing of the network.
class Arena final : b2ContactListener {
 public:
  Arena();

  /// One tick. `step` calls `world.Step`, or a recorder in its place.
  void update(const std::array<Buttons, 2>& buttons, const std::function<void()>& step);

  /// All that is not in the world.
  void save(std::vector<std::byte>& blob) const;
  void load(std::span<const std::byte> blob);

  [[nodiscard]] static std::string name_of(const b2Body& body);

  b2World world{{0, -10}};
  std::function<void(Sound sound, int player)> play = [](Sound /*sound*/, int /*player*/) {};
  bool has_bug = false;  ///< From the tenth shot on, bullets are a little faster.

 private:
  enum class Kind : std::uint8_t { Walls, Crate, Player, Bullet };
  static constexpr std::uintptr_t kinds = 4;

  /// It is saved as bytes, so it has no pointer and no padding.
  struct Entity {
    Kind kind = Kind::Walls;
    std::uint8_t ticks_left = 0;  // Of a bullet's life, or until a player can fire again.
    std::uint16_t number = 0;

    /// What its body has as user data. Unlike a pointer, it means the same in every tick, in every
    /// world and on every peer.
    [[nodiscard]] std::uintptr_t id() const {
      return number * kinds + static_cast<std::uintptr_t>(kind);
    }
  };

  struct Totals {
    std::array<std::uint16_t, 2> scores{};
    std::uint16_t shots = 0;
  };

  Entity& entity_of(const b2Body& body);
  b2Body& spawn(Entity entity, b2Vec2 position, const b2Shape& shape);
  void control(b2Body& player, Buttons buttons);
  void remove_spent_bullets();
  void BeginContact(b2Contact* contact) override;

  std::map<std::uintptr_t, Entity> entities_;  // By id.
  Totals totals_;
};

}  // namespace netplay
