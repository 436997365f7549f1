#include "box2d3/live/mirror.h"

namespace rwd::box2d3 {
namespace {

/// A log holds blocks of this many bytes.
constexpr std::size_t block = 64;

/// The first block from `first` on in which the two differ, or `end`.
std::size_t next_difference(const std::byte* a, const std::byte* b, std::size_t first,
                            std::size_t end) {
  // In a table of moving things, the next one is near.
  for (int tries = 0; tries < 4 && first + block <= end; ++tries, first += block)
    if (!system::same_bytes<block>(a + first, b + first)) return first;
  // The C library compares with wider registers than this code may assume.
  constexpr std::size_t chunk = 16 * block;
  for (; first < end; first += chunk) {
    const std::size_t chunk_end = std::min(first + chunk, end);
    if (std::memcmp(a + first, b + first, chunk_end - first) == 0) continue;
    while (first + block < chunk_end && system::same_bytes<block>(a + first, b + first))
      first += block;
    return first;
  }
  return end;
}

/// One equal block between two that differ is not worth a splice of its own. So while blocks
/// differ, every second one need not be looked at.
std::size_t next_agreement(const std::byte* a, const std::byte* b, std::size_t first,
                           std::size_t end) {
  for (; first + 2 * block <= end; first += 2 * block) {
    if (!system::same_bytes<block>(a + first + block, b + first + block)) continue;
    return system::same_bytes<block>(a + first, b + first) ? first : first + block;
  }
  return end;
}

}  // namespace

void Mirror::look(Scope scope, SpliceLog* undo) {
  if (seen_) seen_->catch_up();
  undo_ = undo;
  has_found_other_state_ = false;
  linked_bodies_.clear();
  is_skipping_scenery_ = scope == Scope::PastScenery && unwritten_.empty() &&
                         image_.count({RWD3_WORLD}) > 0 && scenery_.seems_untouched(image_, world_);
  if (!is_skipping_scenery_) world_.identify();
  forget_unwritten();

  for (const ObjectTypeIndex type : {of_bodies, of_shapes, of_joints})
    if (!is_skipping_scenery_ || !scenery_.has_seen_same_identities(type))
      look_at_array({serials_kind, type});
  for (std::size_t kind = 0; kind < kind_count; ++kind) look_at_kind(static_cast<Kind>(kind));
  if (std::exchange(was_just_written_, false) && is_skipping_scenery_) look_at_user_data();

  // A contact or a joint that comes or goes changes its bodies' lists, even those of scenery.
  const std::size_t size = image_.row_size(RWD3_BODIES);
  for (const std::size_t slot : linked_bodies_)
    if (scenery_.has_body(slot))
      compare({{RWD3_BODIES}, slot * size, (slot + 1) * size}, world_.array({RWD3_BODIES}));
  if (undo != nullptr) undo->close_change();
}

/// The game's `load` may set that of scenery too.
void Mirror::look_at_user_data() {
  for (const ObjectTypeIndex type : {of_bodies, of_shapes}) {
    const ObjectType& object = object_types()[type];
    const Bytes live = world_.array({object.kind});
    const Bytes old = image_.bytes({object.kind});
    for (std::size_t row = 0; row < live.size(); row += object.size)
      if (object.user_data_in(&live[row]) != object.user_data_in(&old[row]))
        compare({{object.kind}, row, row + object.size}, live);
  }
}

/// Most arrays are those of sleeping islands: short, and unchanged.
void Mirror::look_at_kind(Kind kind) {
  const std::span live = world_.native_arrays(kind);
  const std::size_t size = image_.row_size(kind);
  for (std::uint32_t owner = 0; owner < live.size(); ++owner) {
    const auto [rows, count] = live[owner];
    if (owner <= awake_set || !same_rows(Bytes(static_cast<const std::byte*>(rows), count * size),
                                         image_.bytes({kind, owner})))
      look_at_array({kind, owner});
  }
  for (auto owner = static_cast<std::uint32_t>(live.size()); owner < image_.owner_count(kind);
       ++owner)
    if (const std::size_t bytes = image_.bytes({kind, owner}).size(); bytes > 0)
      take({kind, owner}, 0, bytes, {});
}

void Mirror::look_at_array(Place place) {
  if (is_skipping_scenery_ && Scenery::fills(place)) return;
  const Bytes live = world_.array(place);
  const std::size_t size = image_.bytes(place).size();
  if (live.empty() && size == 0) return;
  if (is_skipping_scenery_ && (place.kind == RWD3_BODIES || place.kind == RWD3_SHAPES)) {
    for (const Stretch& stretch :
         scenery_.foreground(place.kind == RWD3_BODIES ? of_bodies : of_shapes))
      compare(stretch, live);
  } else {
    compare({place}, live);
  }
  if (const std::size_t common = std::min(size, live.size()); size != live.size())
    take(place, common, size - common, live);
}

void Mirror::compare(const Stretch& stretch, Bytes live) {
  const Bytes old = image_.bytes(stretch.place);
  const std::size_t end = std::min({stretch.end, old.size(), live.size()});
  for (std::size_t first = stretch.first;
       (first = next_difference(old.data(), live.data(), first, end)) < end;) {
    const std::size_t last = next_agreement(old.data(), live.data(), first + block, end);
    take(stretch.place, first, last - first, live.first(last));
    first = last;
  }
}

/// Replaces bytes of the image by all of `live` from the same offset on.
void Mirror::take(Place place, std::size_t offset, std::size_t removed, Bytes live) {
  const std::size_t size = image_.row_size(place.kind);
  const ByteSplice splice(place, offset, removed, live.size() - offset);
  const std::size_t first_row = offset / size;
  const std::size_t end = splice.end();
  if (place.kind != serials_kind) {
    has_found_other_state_ = has_found_other_state_ || removed != splice.inserted;
    // The array goes on behind `live`, so its last row is whole.
    for (std::size_t row = first_row; !has_found_other_state_ && row * size < end; ++row)
      has_found_other_state_ = !image_.are_alike(
          place.kind, image_.held(place, row), live.data() + row * size, &RowType::clear_user_data);
  }
  note_bodies_of(place, first_row, end);
  std::copy_n(live.data() + offset, splice.inserted,
              SpliceLog::make_room(image_, splice, undo_).data());
  note_bodies_of(place, first_row, end);
  changed(splice);
}

void Mirror::note_bodies_of(Place place, std::size_t first_row, std::size_t end_byte) {
  const bool is_contact = place.kind == RWD3_CONTACTS;
  if (!is_skipping_scenery_ || (!is_contact && place.kind != RWD3_JOINTS)) return;
  const RowLayout& layout = Linked::get().layouts[place.kind];
  const std::size_t edge_a =
      layout.native_offset(is_contact ? offsetof(Contact, edge_a) : offsetof(Joint, edge_a));
  const Bytes rows = image_.bytes(place);
  for (std::size_t at = first_row * layout.native_size(); at < std::min(end_byte, rows.size());
       at += layout.native_size())
    for (const Edge& edge : load<std::array<Edge, 2>>(&rows[at + edge_a]))
      linked_bodies_.push_back(edge.body);
}

void Mirror::changed(const ByteSplice& splice) {
  const Place place = splice.place();
  if (place.kind == serials_kind) return;
  if (Scenery::fills(place)) scenery_.forget();
  if (!hash_.is_kept() && !seen_) return;
  const std::size_t size = image_.row_size(place.kind);
  const std::size_t first_row = splice.offset / size;
  const std::size_t end_row = (splice.end() + size - 1) / size;
  hash_.forget(place, first_row, end_row);
  if (seen_) seen_->note_rows(place, first_row, end_row);
}

void Mirror::go_by(SpliceLog& log, SpliceLog* undo) {
  log.pop(image_, undo, [&](const ByteSplice& splice) {
    changed(splice);
    if (!is_on_excursion) note_unwritten({splice.place(), splice.offset, splice.end()});
  });
}

void Mirror::note_unwritten(const Stretch& stretch) {
  std::vector<std::uint32_t>& positions = unwritten_positions_[stretch.place.kind];
  if (stretch.place.owner >= positions.size()) positions.resize(stretch.place.owner + 1);
  std::uint32_t& position = positions[stretch.place.owner];
  if (position == 0) {
    unwritten_.push_back(stretch);
    position = static_cast<std::uint32_t>(unwritten_.size());
  }
  Stretch& all = unwritten_[position - 1];
  all = {all.place, std::min(all.first, stretch.first), std::max(all.end, stretch.end)};
}

void Mirror::forget_unwritten() {
  for (const Stretch& stretch : unwritten_)
    unwritten_positions_[stretch.place.kind][stretch.place.owner] = 0;
  unwritten_.clear();
}

void Mirror::write(Restored& restored) {
  std::ranges::sort(unwritten_, {}, [](const Stretch& stretch) { return stretch.place.kind; });
  world_.write(image_, unwritten_, restored);
  was_just_written_ = true;
  forget_unwritten();
}

void Mirror::keep_seen(bool with_user_data) {
  if (!seen_) seen_.emplace(image_, with_user_data);
}

}  // namespace rwd::box2d3
