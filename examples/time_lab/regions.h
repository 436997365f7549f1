#pragma once

#include <functional>
#include <set>
#include <utility>
#include <vector>

#include "decorator.h"
#include "holds.h"

namespace time_lab {

using Region = int;

/// Whatever brings a region's scenery into memory.
class Streamer {
 public:
  virtual ~Streamer() = default;
  virtual rwd::Result<> load(Region region) = 0;
  virtual void unload(Region region) = 0;
};

/// Keeps a region loaded while an entry of history needs it or the program asks for it. Only
/// `flush` streams, so nothing is loaded or unloaded inside a call of the timeline.
class Regions final : public Decorator {
 public:
  /// The regions without which a tick cannot be shown.
  using Needs = std::function<std::vector<Region>(const rwd::View&)>;

  Regions(rwd::Binding* inner, Streamer* streamer, Needs needs)
      : Decorator(inner), streamer_(streamer), needs_(std::move(needs)) {}

  /// The program's own demand, such as the region that the player is heading for.
  void request(Region region) { requested_.insert(region); }
  void withdraw(Region region) { requested_.erase(region); }

  /// Call this once a frame. It streams the net change in demand since the last flush, and waits
  /// while the timeline is previewing. After a failed load, the next flush tries again.
  rwd::Result<> flush(const rwd::Timeline& timeline);

  /// Refuses to go back to a tick whose regions are not loaded.
  rwd::Result<> check(rwd::Showing why, const rwd::View& view) override;
  void joined(const rwd::Commit& commit, const rwd::View& view) override;
  void left(const rwd::Commit& commit) override;

 private:
  Streamer* streamer_;
  Needs needs_;
  Holds<Region> holds_;
  std::set<Region> requested_;
  std::set<Region> loaded_;
};

}  // namespace time_lab
