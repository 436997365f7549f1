#include <array>
#include <memory>
#include <stdexcept>

#include "scenes.h"

namespace rwd::bench {
namespace {

/// Each image has room to spare, so that a snapshot takes one call.
struct SnapshotRing {
  explicit SnapshotRing(SceneKind kind) : scene(kind) {
    for (auto& [bytes, size] : images)
      bytes.resize(2 * static_cast<std::size_t>(b2World_Snapshot(scene.world, nullptr, 0)));
    save();
  }

  void save() {
    auto& [bytes, size] = images.at(tick % images.size());
    size = b2World_Snapshot(scene.world, bytes.data(), static_cast<int>(bytes.size()));
  }

  void advance_8_ticks() {
    for (int i = 0; i < 8; ++i) {
      scene.step(tick++);
      save();
    }
  }

  void resimulate_8_ticks() {
    const auto& [bytes, size] = images.at((tick -= 8) % images.size());
    if (!b2World_Restore(scene.world, bytes.data(), size))
      throw std::runtime_error("b2World_Restore failed");
    advance_8_ticks();
  }

  Scene scene;
  std::int64_t tick = 0;
  std::array<std::pair<std::vector<std::uint8_t>, int>, 9> images;
};

}  // namespace

LaterGame later_game(SceneKind kind) {
  const auto ring = std::make_shared<SnapshotRing>(kind);
  return {[ring] { ring->advance_8_ticks(); }, [ring] { ring->resimulate_8_ticks(); }};
}

}  // namespace rwd::bench
