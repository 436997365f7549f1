#pragma once

#include "box2d3/live/scenery.h"
#include "box2d3/live/seen_world.h"
#include "box2d3/live/splice_log.h"
#include "box2d3/state/image_hash.h"

namespace rwd::box2d3 {

/// An image that follows a world by comparing bytes, and that a log can take to other moments.
class Mirror {
 public:
  explicit Mirror(LiveWorld& world) : world_(world) {}
  Mirror(const Mirror&) = delete;

  /// `PastScenery` still finds scenery that has come or gone, but no edit of it in place.
  enum class Scope : bool { PastScenery, Everything };

  /// Makes the image that of the world. If there is an `undo`, it gets what would take that back.
  void look(Scope scope, SpliceLog* undo);

  /// Whether the last look has found more than user data and serials.
  [[nodiscard]] bool has_found_other_state() const { return has_found_other_state_; }

  /// Takes the image to another moment, by the newest change of `log`.
  void go_by(SpliceLog& log, SpliceLog* undo);

  /// For changes that will be taken back before the world is next looked at or written.
  bool is_on_excursion = false;

  /// Gives the world the image's state. It must be as the last look found it.
  void write(Restored& restored);

  [[nodiscard]] const Image& image() const { return image_; }
  [[nodiscard]] std::uint64_t hash() { return hash_.of(image_); }

  /// From now on, `seen()` is up to date at the start of each look.
  void keep_seen(bool with_user_data);
  [[nodiscard]] SeenWorld& seen() { return *seen_; }

 private:
  void look_at_user_data();
  void look_at_kind(Kind kind);
  void look_at_array(Place place);
  void compare(const Stretch& stretch, Bytes live);
  void take(Place place, std::size_t offset, std::size_t removed, Bytes live);
  void note_bodies_of(Place place, std::size_t first_row, std::size_t end_byte);
  void changed(const ByteSplice& splice);
  void note_unwritten(const Stretch& stretch);
  void forget_unwritten();

  LiveWorld& world_;
  Image image_{Linked::get().held_as};
  ImageHash hash_;
  Scenery scenery_;
  std::optional<SeenWorld> seen_;
  SpliceLog* undo_ = nullptr;  // Of the look that is running.
  bool has_found_other_state_ = false;
  bool is_skipping_scenery_ = false;
  bool was_just_written_ = false;
  std::vector<std::size_t>
      linked_bodies_;               // Of the contacts and joints that this look found changed.
  std::vector<Stretch> unwritten_;  // Where a log has led the image away from the world.
  std::array<std::vector<std::uint32_t>, kind_count + 1> unwritten_positions_;  // From 1, by owner.
};

}  // namespace rwd::box2d3
