#pragma once

#include <string_view>

#include "pool.h"
#include "regions.h"
#include "rules.h"

namespace time_lab {

/// The program's binding and its decorators. It prints what a game would draw.
class Screen final : public rwd::Binding, public Streamer {
 public:
  explicit Screen(const Slots& slots) : slots_(slots) {}
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  void print(std::string_view label, const rwd::View& view) const;

  rwd::Result<> show(rwd::Showing why, const rwd::View& view) override;
  void joined(const rwd::Commit& commit, const rwd::View& view) override;
  void heard(const rwd::Event& event) override;

  rwd::Result<> load(Region region) override;
  void unload(Region region) override;

  /// The timeline calls the regions, which call the pool, which calls this.
  Pool pool{this};
  Regions regions{&pool, this, strips_in_sight};

 private:
  void place_sprites(const rwd::View& view);

  Slots slots_;
};

}  // namespace time_lab
