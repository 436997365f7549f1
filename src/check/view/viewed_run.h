#pragma once

#include "box2d2/replay/player.h"
#include "box2d2/cause/pairing.h"
#include "check/view/drawing.h"
#include "check/view/step_rate.h"

namespace rwd {

/// One recording's frames. It has only those whose digests match, so a side that does not replay
/// here has gaps between its keyframes.
class ViewedRun {
 public:
  explicit ViewedRun(const Recording& recording) : recording_(recording), player_(recording) {}

  /// If there is a `leader`, it has added this tick already.
  Result<> add(Tick tick, Drawing& drawing, const ViewedRun* leader);

  [[nodiscard]] Json json(const std::string& name) const;
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t frame_count() const { return frames_.size(); }
  [[nodiscard]] const StepRate& rate() const { return rate_; }

  /// Where the run first failed to replay.
  [[nodiscard]] const std::optional<Error>& gap() const { return gap_; }

 private:
  Result<std::vector<Id>> ids_beside(const ViewedRun* leader);
  Result<> reach(Tick tick, bool is_keyframe, std::vector<Event>& events);

  const Recording& recording_;
  Player player_;
  Pairing pairing_ = Pairing::by_age();
  std::vector<Json> frames_;
  std::vector<Tick> keyframes_;
  std::vector<Tick> inputs_;
  StepRate rate_;
  std::size_t size_ = 0;
  bool lost_ = false;
  std::optional<Error> gap_;
};

}  // namespace rwd
