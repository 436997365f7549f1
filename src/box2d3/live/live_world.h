#pragma once

#include "box2d3/live/objects.h"

namespace rwd::box2d3 {

/// Which of its objects a world keeps in a restore, if they have the serials of the saved ones.
enum class Keep : bool { IfUserDataIsEqual, All };

/// A game's world, as arrays.
class LiveWorld {
 public:
  explicit LiveWorld(WorldHandle handle);

  /// Fails with `usage` if the world is gone or inside a step, and with `other_box2d`. Only `step`
  /// and the next two can be called unless it has passed.
  Result<> check_between_steps() const;

  [[nodiscard]] WorldHandle handle() const { return handle_; }
  [[nodiscard]] WorldTag& tag() const { return *tag_; }

  void step(float time_step, int sub_steps) const;
  [[nodiscard]] int worker_count() const { return linked_.glue.worker_count(world_); }

  void renew_move_events() const { linked_.glue.renew_move_events(world_); }

  /// Brings the tag's identities and rebuilds up to date.
  void identify(std::span<const Stretch> bodies = all_rows);

  /// Takes the object for a new one, with the shapes and joints of a body.
  void forget(ObjectTypeIndex type, int slot);

  [[nodiscard]] std::uint32_t owner_count(Kind kind) const;

  /// As an image holds it. It is valid until the next call.
  [[nodiscard]] Bytes array(Place place);

  /// By owner, as Box2D's structs. It is valid until the next call.
  [[nodiscard]] std::span<const rwd3_array> native_arrays(Kind kind);

  template <class T>
  [[nodiscard]] T row(Kind kind, std::size_t index) {
    const Image reader(linked_.held_as);
    T value;
    reader.read(kind, &array({kind})[index * reader.row_size(kind)],
                reinterpret_cast<std::byte*>(&value));
    return value;
  }

  [[nodiscard]] Image capture();

  /// Gives the world the image's state. It must be identified, and differ only in those stretches,
  /// which are in the order of their kinds.
  void write(const Image& image, std::span<const Stretch> stretches, Restored& restored);
  void write_all(const Image& image, Keep keep, Restored& restored);

 private:
  void note_objects(const Image& image, ObjectTypeIndex type, std::size_t first_slot,
                    std::size_t end_slot, Keep keep, Restored& restored);
  void write_stretch(const Image& image, const Stretch& stretch);
  void finish_writing(Restored& restored);

  const Linked& linked_ = Linked::get();
  WorldHandle handle_;
  void* world_;
  std::shared_ptr<WorldTag> tag_;
  Buffer gathered_;
  std::vector<rwd3_array> arrays_;
};

}  // namespace rwd::box2d3
