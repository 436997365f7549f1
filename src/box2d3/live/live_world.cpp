#include "box2d3/live/live_world.h"

#include "base/fail.h"

namespace rwd::box2d3 {

LiveWorld::LiveWorld(WorldHandle handle)
    : handle_(handle),
      world_(linked_.glue.find_world(handle.index1, handle.generation)),
      tag_(world_ != nullptr ? tag_of(handle) : std::make_shared<WorldTag>()) {}

Result<> LiveWorld::check_between_steps() const {
  RWD_TRY(linked_.check());
  if (world_ == nullptr || linked_.glue.find_world(handle_.index1, handle_.generation) == nullptr)
    return fail(Reason::Usage, "the world does not exist. It may have been destroyed.");
  if (!linked_.glue.is_locked(world_)) return {};
  return fail(
      Reason::Usage,
      "the world is inside a step. Call this before or after b2World_Step, not from a callback.");
}

void LiveWorld::step(float time_step, int sub_steps) const {
  if (linked_.glue.find_world(handle_.index1, handle_.generation) != nullptr)
    linked_.glue.step(handle_.index1, handle_.generation, time_step, sub_steps);
}

void LiveWorld::identify(std::span<const Stretch> bodies) {
  if (linked_.glue.was_static_tree_rebuilt(world_)) ++tag_->rebuilds;
  for (std::uint32_t type = 0; type < object_types().size(); ++type) {
    const rwd3_array free = linked_.glue.array(world_, RWD3_FREE_SLOTS, static_cast<int>(type));
    box2d3::identify(object_types()[type], array({object_types()[type].kind}),
                     type == of_bodies ? bodies : all_rows,
                     std::span(static_cast<const Slot*>(free.rows), free.count),
                     tag_->identities[type]);
  }
}

void LiveWorld::forget(ObjectTypeIndex type, int slot) {
  ++tag_->forgotten;
  if (std::vector<Identity>& known = tag_->identities[type]; slot < std::ssize(known))
    known[slot] = {};
  if (type != of_bodies) return;
  const BodyLinks links = row<Body>(RWD3_BODIES, slot).links;
  for (int shape = links.first_shape; shape != no_slot; shape = row<Shape>(RWD3_SHAPES, shape).next)
    forget(of_shapes, shape);
  for (int key = links.first_joint_key; key != no_slot;) {
    forget(of_joints, key >> 1);
    const auto joint = row<Joint>(RWD3_JOINTS, key >> 1);
    key = ((key & 1) == 0 ? joint.edge_a : joint.edge_b).next_key;
  }
}

std::uint32_t LiveWorld::owner_count(Kind kind) const {
  return kind == serials_kind ? 3 : linked_.glue.owner_count(world_, kind);
}

Bytes LiveWorld::array(Place place) {
  if (place.kind == serials_kind) return std::as_bytes(std::span(tag_->identities[place.owner]));
  const auto [rows, count] = linked_.glue.array(world_, place.kind, static_cast<int>(place.owner));
  const RowLayout& layout = linked_.layouts[place.kind];
  const Bytes native(static_cast<const std::byte*>(rows), count * layout.native_size());
  if (linked_.held_as[place.kind] != nullptr) return native;
  gathered_.resize(count * type_of(place.kind).size);
  layout.read(native.data(), gathered_.data(), count);
  return gathered_;
}

std::span<const rwd3_array> LiveWorld::native_arrays(Kind kind) {
  arrays_.resize(std::max<std::size_t>(arrays_.size(), owner_count(kind)));
  linked_.glue.arrays(world_, kind, arrays_.data());
  return std::span(arrays_).first(owner_count(kind));
}

Image LiveWorld::capture() {
  identify();
  Image image(linked_.held_as);
  for (std::size_t each = 0; each <= serials_kind; ++each) {
    const auto kind = static_cast<Kind>(each);
    for (std::uint32_t owner = owner_count(kind); owner-- > 0;) {
      const Bytes rows = array({kind, owner});
      if (!rows.empty()) image.buffer({kind, owner}).assign(rows.begin(), rows.end());
    }
  }
  return image;
}

void LiveWorld::write(const Image& image, std::span<const Stretch> stretches, Restored& restored) {
  for (auto* list : {&restored.destroyed, &restored.revived, &restored.kept}) list->clear();
  for (const ObjectTypeIndex type : {of_bodies, of_shapes, of_joints}) {
    std::size_t first = SIZE_MAX;
    std::size_t end = 0;
    for (const auto& [place, first_byte, end_byte] : stretches) {
      if (place.kind != object_types()[type].kind &&
          (place.kind != serials_kind || place.owner != type))
        continue;
      first = std::min(first, first_byte / image.row_size(place.kind));
      end = std::max(end, end_byte / image.row_size(place.kind) + 1);
    }
    note_objects(image, type, first, end, Keep::All, restored);
  }
  for (const Stretch& stretch : stretches) write_stretch(image, stretch);
  finish_writing(restored);
}

void LiveWorld::write_all(const Image& image, Keep keep, Restored& restored) {
  for (const ObjectTypeIndex type : {of_bodies, of_shapes, of_joints})
    note_objects(image, type, 0, SIZE_MAX, keep, restored);
  for (std::size_t each = 0; each <= serials_kind; ++each) {
    const auto kind = static_cast<Kind>(each);
    for (std::uint32_t owner = 0; owner < owner_count(kind); ++owner)
      write_stretch(image, {{kind, owner}});
  }
  finish_writing(restored);
}

void LiveWorld::note_objects(const Image& image, ObjectTypeIndex type, std::size_t first_slot,
                             std::size_t end_slot, Keep keep, Restored& restored) {
  const ObjectType& object = object_types()[type];
  const std::span<const Identity> live = tag_->identities[type];
  const std::span saved = image.rows<Identity>({serials_kind, type});
  const Bytes live_rows = array({object.kind});
  const Bytes saved_rows = image.bytes({object.kind});
  const auto note = [&](std::span<const Identity> identities, Bytes rows, std::size_t slot) {
    if (slot >= identities.size()) return ObjectNote{};
    return ObjectNote{type, static_cast<std::uint32_t>(slot), identities[slot],
                      object.user_data_in(&rows[slot * object.size])};
  };
  for (std::size_t slot = first_slot;
       slot < std::min(end_slot, std::max(live.size(), saved.size())); ++slot) {
    const ObjectNote now = note(live, live_rows, slot);
    const ObjectNote then = note(saved, saved_rows, slot);
    if (now.identity.serial() == then.identity.serial()) {
      if (now.identity.serial() == 0 || now.user_data == then.user_data) continue;
      if (keep == Keep::All) {
        restored.kept.push_back(now);
        continue;
      }
    }
    if (now.identity.serial() != 0) restored.destroyed.push_back(now);
    if (then.identity.serial() != 0) restored.revived.push_back(then);
  }
}

void LiveWorld::write_stretch(const Image& image, const Stretch& stretch) {
  const auto [kind, owner] = stretch.place;
  if (owner >= owner_count(kind)) return;  // It has gone with its owner.
  const Bytes saved = image.bytes(stretch.place);
  const std::size_t count = image.count(stretch.place);
  void* rows = nullptr;
  if (kind == serials_kind) {
    tag_->identities[owner].resize(count);
    rows = tag_->identities[owner].data();
  } else {
    rows = linked_.glue.resize(world_, kind, static_cast<int>(owner), static_cast<int>(count)).rows;
  }
  auto* const live = static_cast<std::byte*>(rows);
  if (kind != serials_kind && linked_.held_as[kind] == nullptr) {
    const RowLayout& layout = linked_.layouts[kind];
    for (std::size_t i = 0; i < count; ++i)
      layout.write(image.held(stretch.place, i), live + i * layout.native_size());
  } else if (const std::size_t end = std::min(stretch.end, saved.size()); stretch.first < end) {
    std::memcpy(live + stretch.first, &saved[stretch.first], end - stretch.first);
  }
}

void LiveWorld::finish_writing(Restored& restored) {
  for (const ObjectNote& note : restored.kept) {
    const ObjectType& object = object_types()[note.type];
    auto* const rows = static_cast<std::byte*>(linked_.glue.array(world_, object.kind, 0).rows);
    std::memcpy(rows + note.slot * object.size + object.user_data_offset, &note.user_data,
                sizeof note.user_data);
  }
  linked_.glue.complete(world_);
  for (auto* list : {&restored.destroyed, &restored.revived})
    std::ranges::sort(*list, {}, [](const ObjectNote& note) { return note.identity.bits; });
  ++tag_->restores;
}

}  // namespace rwd::box2d3
