// The two members of Snapshot that need the file format, and so are not in rwd::snapshot.

#include "base/fail.h"
#include "file/stored_snapshot.h"

#include "box2d3/snapshot/snapshot_content.h"
#include "box2d3/state/validate.h"

namespace rwd {
namespace box2d3 {
namespace {

bool has_wide_user_data(const Rows& rows) {
  const auto has_any = [](const auto& objects) {
    return std::ranges::any_of(objects, [](const auto& row) { return row.user_data >> 32U != 0; });
  };
  return has_any(rows.bodies) || has_any(rows.shapes) || has_any(rows.joints);
}

Result<> check_fits_box2d(const StoredSnapshot& stored) {
  const Linked& linked = Linked::get();
  RWD_TRY(linked.check());
  if (!stored.box2d3) return from_another_build("it is Box2D 2");
  if (std::cmp_not_equal(stored.box2d3->revision, linked.glue.revision))
    return from_another_build(
        fmt::format("it is 3.1.{}, not {}", stored.box2d3->revision, linked.version()));
  if (stored.build.length_unit != linked.glue.length_unit())
    return from_another_build(fmt::format("it has {} length units a metre, not {}",
                                          stored.build.length_unit, linked.glue.length_unit()));
  if (sizeof(void*) < sizeof(std::uint64_t) && has_wide_user_data(stored.box2d3->rows))
    return from_another_build("its user data does not fit this program's");
  return {};
}

Result<> load_snapshot(Bytes bytes, SnapshotContent& content) {
  StoredSnapshot stored;
  RWD_TRY(decode_snapshot(bytes, stored));
  RWD_TRY(check_fits_box2d(stored));
  RWD_LET(image, validated(*stored.box2d3));
  content.image = image.converted(Linked::get().held_as);
  for (const ObjectTypeIndex type : {of_bodies, of_shapes, of_joints}) {
    std::vector<Identity> identities;
    identify(object_types()[type], content.image.bytes({object_types()[type].kind}), all_rows, {},
             identities);
    const Bytes serials = std::as_bytes(std::span(identities));
    content.image.buffer({serials_kind, type}).assign(serials.begin(), serials.end());
  }
  const Bytes blob = as_bytes(stored.blob);
  content.blob.assign(blob.begin(), blob.end());
  return {};
}

}  // namespace
}  // namespace box2d3

Result<Buffer> Snapshot::to_bytes() const {
  if (!*this) return error();
  const box2d3::Linked& linked = box2d3::Linked::get();
  StoredSnapshot stored{.build = linked.build(), .box2d3 = content_->image.to_state()};
  stored.box2d3->revision = linked.glue.revision;
  if (const auto valid = validated(*stored.box2d3); !valid) {
    Error error = unloadable_snapshot(valid.error());
    if (error.reason == Reason::NonFinite && valid.error().facts.empty())
      error.reason = Reason::BadInput;
    return error;
  }
  append_bytes(stored.blob, content_->blob);
  return encode_snapshot(stored);
}

Snapshot Snapshot::from_bytes(Bytes bytes) {
  Snapshot snapshot;
  SnapshotContent& content = SnapshotContent::start(snapshot);
  if (const Result<> loaded = box2d3::load_snapshot(bytes, content); !loaded)
    content.error = loaded.error();
  return snapshot;
}

}  // namespace rwd
