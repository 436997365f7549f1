// The two members of Snapshot that need the file format, and so are not in rwd::snapshot.

#include "base/fail.h"
#include "box2d2/snapshot/snapshot_content.h"
#include "box2d2/state/box2d_settings.h"
#include "box2d2/state/validate.h"
#include "file/stored_snapshot.h"

namespace rwd {
namespace {

template <class T>
void store_user_data(const std::vector<Identity<T>>& identities, std::vector<std::uint64_t>& words,
                     std::vector<std::uint8_t>& bytes) {
  for (const Identity<T>& identity : identities) {
    words.push_back(user_data::to_word(identity.data));
    if (!user_data::exceeds_word<UserData<T>>()) continue;
    append_bytes(bytes, user_data::to_bytes(identity.data));
  }
}

/// Words alone also fill larger user data, so a game can add fields and keep its saved games.
template <class T>
Result<> load_user_data(std::string_view type, const std::vector<std::uint64_t>& words,
                        std::span<const std::uint8_t> bytes, std::vector<Identity<T>>& identities) {
  if (words.size() != identities.size())
    return fail(Reason::Damaged, "the snapshot's user data does not fit its state");
  const auto does_not_fit = [&] {
    return from_another_build(fmt::format("its {} does not fit this program's", type));
  };
  const std::size_t size = bytes.empty() ? 0 : user_data::byte_count<UserData<T>>;
  if (bytes.size() != size * words.size()) return does_not_fit();
  for (std::size_t i = 0; i < words.size(); ++i) {
    UserData<T>& data = identities[i].data;
    if (size > 0) std::memcpy(static_cast<void*>(&data), &bytes[i * size], size);
    user_data::set_word(data, words[i]);
    if (user_data::to_word(data) != words[i]) return does_not_fit();
  }
  return {};
}

/// Another version or other maths would go on with other bits, but from the same world.
Result<> check_fits_box2d(const StoredSnapshot& stored) {
  const BuildSettings here = box2d_settings();
  if (stored.build.length_unit != here.length_unit) {
    return from_another_build(fmt::format("its b2_lengthUnitsPerMeter is {}, not {}",
                                          stored.build.length_unit, here.length_unit));
  }
  for (const FixtureRow& fixture : stored.state.fixtures) {
    if (fixture.shape != ShapeKind::Polygon || fixture.vertex_count <= here.polygon_vertices)
      continue;
    return from_another_build(
        fmt::format("it has a polygon of {} vertices, and b2_maxPolygonVertices is {} here",
                    fixture.vertex_count, here.polygon_vertices));
  }
  return {};
}

Result<> read_stored(Bytes bytes, StoredSnapshot& stored, Identities& identities) {
  RWD_TRY(decode_snapshot(bytes, stored));
  if (stored.box2d3) return from_another_build("it is Box2D 3");
  RWD_TRY(validate(stored.state, stored.build.polygon_vertices));
  RWD_TRY(check_fits_box2d(stored));
  auto& [bodies, fixtures, joints] = identities = new_identities(stored.state);
  RWD_TRY(load_user_data("b2BodyUserData", stored.body_data, stored.body_bytes, bodies));
  RWD_TRY(load_user_data("b2FixtureUserData", stored.fixture_data, stored.fixture_bytes, fixtures));
  return load_user_data("b2JointUserData", stored.joint_data, stored.joint_bytes, joints);
}

}  // namespace

Result<Buffer> Snapshot::to_bytes() const {
  if (!*this) return error();
  if (const Result<> valid = validate(content_->state); !valid)
    return unloadable_snapshot(valid.error());
  const auto& [bodies, fixtures, joints] = content_->identities;
  StoredSnapshot stored{.state = content_->state, .build = box2d_settings()};
  append_bytes(stored.blob, content_->blob);
  store_user_data(bodies, stored.body_data, stored.body_bytes);
  store_user_data(fixtures, stored.fixture_data, stored.fixture_bytes);
  store_user_data(joints, stored.joint_data, stored.joint_bytes);
  return encode_snapshot(stored);
}

Snapshot Snapshot::from_bytes(Bytes bytes) {
  Snapshot snapshot;
  SnapshotContent& content = SnapshotContent::start(snapshot);
  StoredSnapshot stored;
  if (const Result<> read = read_stored(bytes, stored, content.identities); !read) {
    content.error = read.error();
    return snapshot;
  }
  content.state = std::move(stored.state);
  const Bytes stored_blob = as_bytes(stored.blob);
  content.blob.assign(stored_blob.begin(), stored_blob.end());
  return snapshot;
}

}  // namespace rwd
