#pragma once

#include "schema/recording.h"

#include "box2d3/live/objects.h"
#include "box2d3/state/seen.h"

namespace rwd::box2d3 {

/// What can be seen of an image that keeps changing, at the cost of the objects that have changed.
class SeenWorld {
 public:
  /// User data is often an address, which would make the files of equal runs differ.
  SeenWorld(const Image& image, bool has_user_data);

  /// Those rows of the image have changed or come.
  void note_rows(Place place, std::size_t first_row, std::size_t end_row);

  // Each takes up the changes since the last of these three calls.

  void catch_up();

  /// As a game's edits. `new_bodies` gets the slots of the bodies that it has made.
  void take_edits(Patch& edits, std::vector<std::size_t>& new_bodies);

  /// As a step's `moved`, and a `correction` for anything else. Fails with `non_finite`.
  Result<> take_motion(Tick made, GameStep& step);

  /// Its `state_hash` is the caller's to fill in.
  SeenKeyframe keyframe;

  [[nodiscard]] std::uint64_t digest() const { return digest_; }
  [[nodiscard]] Census census() const { return census_; }

 private:
  struct Stale {
    std::vector<bool> has;
    std::vector<std::size_t> slots;

    void add(std::size_t slot);
  };

  void update(Patch* patch, auto adjust_body);

  template <class T>
  void update_table(ObjectTypeIndex type, std::vector<T>& rows,
                    T (*see_one)(const Image&, std::size_t), Patch* patch, auto adjust);

  void count(const SeenBody& body, std::size_t slot, int sign);
  void count(const SeenJoint& joint, std::size_t /*slot*/, int sign) {
    census_.joints += joint.exists ? sign : 0;
  }
  static void count(const SeenShape& /*shape*/, std::size_t /*slot*/, int /*sign*/) {}

  const Image& image_;
  bool has_user_data_;
  std::array<Stale, 3> stale_;
  std::uint64_t digest_ = 0;
  Census census_;
};

}  // namespace rwd::box2d3
