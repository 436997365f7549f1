#pragma once

#include "check/view/drawing.h"
#include "check/view/step_rate.h"
#include "run/compare/body_pairing.h"

namespace rwd {

/// One run's frames. It has only those whose digests match, so a side that neither replays here nor
/// stores its poses has gaps between its keyframes.
class ViewedRun {
 public:
  /// Both must outlive it.
  ViewedRun(WorldRun& run, const BodyFilter& filter) : run_(run), filter_(filter) {}

  /// If there is a `leader`, it has added this tick already.
  Result<> add(Tick tick, Drawing& drawing, const ViewedRun* leader);

  [[nodiscard]] Json json(const std::string& name) const;
  /// Of the last tick that was added, if it has one. Valid until the run is asked for another.
  [[nodiscard]] const Frame* frame() const { return frame_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t frame_count() const { return frames_.size(); }
  [[nodiscard]] float hz() const { return rate_.hz(scenario_hz_); }

  /// Why the first frame is missing that is.
  [[nodiscard]] const std::optional<Error>& gap() const { return gap_; }

  /// Whether a frame lacks what only a replay gives.
  [[nodiscard]] bool lacks_contacts() const { return lacks_contacts_; }

 private:
  Result<const Frame*> reach(Tick tick, bool is_keyframe);
  std::vector<Id> ids_beside(const ViewedRun* leader);

  WorldRun& run_;
  const BodyFilter& filter_;
  const Frame* frame_ = nullptr;
  std::optional<BodyPairing> pairing_;
  std::vector<Json> frames_;
  std::vector<Tick> keyframes_;
  std::vector<Tick> inputs_;
  StepRate rate_;
  float scenario_hz_ = 0;
  std::size_t size_ = 0;
  int switches_ = 0;  // Of presets, up to the next tick.
  bool is_lost_ = false;
  bool lacks_contacts_ = false;
  std::optional<Error> gap_;
};

}  // namespace rwd
