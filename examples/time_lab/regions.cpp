#include "regions.h"

#include <string>

namespace time_lab {

rwd::Result<> Regions::flush(const rwd::Timeline& timeline) {
  if (timeline.status().mode == rwd::HistoryMode::Previewing) return {};

  std::set<Region> wanted = requested_;
  for (const auto& [region, entries] : holds_.counts()) wanted.insert(region);

  // Unloading first keeps the peak of memory down.
  for (const Region region : std::set(loaded_)) {
    if (wanted.contains(region)) continue;
    streamer_->unload(region);
    loaded_.erase(region);
  }
  for (const Region region : wanted) {
    if (loaded_.contains(region)) continue;
    if (auto done = streamer_->load(region); !done) return done;
    loaded_.insert(region);
  }
  return {};
}

rwd::Result<> Regions::check(rwd::Showing why, const rwd::View& view) {
  // The way back to the present stays open, since nothing can load until it is taken.
  if (why == rwd::Showing::Cancel || why == rwd::Showing::Correction)
    return Decorator::check(why, view);
  for (const Region region : needs_(view)) {
    if (loaded_.contains(region)) continue;
    return rwd::Error{rwd::Reason::Refused,
                      "region " + std::to_string(region) +
                          " is not loaded. Cancel the preview and flush the regions.",
                      {{"why", "unloaded_region"}, {"region", region}}};
  }
  return Decorator::check(why, view);
}

void Regions::joined(const rwd::Commit& commit, const rwd::View& view) {
  holds_.add(commit, needs_(view));
  Decorator::joined(commit, view);
}

void Regions::left(const rwd::Commit& commit) {
  holds_.remove(commit);
  Decorator::left(commit);
}

}  // namespace time_lab
