#include <functional>

#include "c/objects.h"

namespace rwd::c {

Result<rwd_snapshot*> handle_of(Snapshot snapshot) {
  if (!snapshot) return snapshot.error();
  auto held = std::make_shared<HeldSnapshot>();
  held->snapshot = std::move(snapshot);
  return Snapshots::add(std::move(held));
}

void list_changes(const Changes& changes, std::vector<rwd_change>& list) {
  const auto for_each_kind = [&](auto add) {
    add(RWD_BODY, changes.bodies);
    add(kind_of_shapes, shapes_in(changes));
    add(RWD_JOINT, changes.joints);
  };
  list.clear();
  for_each_kind([&](rwd_kind kind, const auto& of_kind) {
    for (const auto& [was, user_data] : of_kind.destroyed)
      list.push_back({kind, {}, as_object(was), user_data});
  });
  for_each_kind([&](rwd_kind kind, const auto& of_kind) {
    for (const auto& [object, was, user_data] : of_kind.revived)
      list.push_back({kind, as_object(object), as_object(was), user_data});
  });
}

namespace {

template <class T>
rwd_error* ask_snapshot(const char* function, const rwd_snapshot* snapshot, T* out, auto ask) {
  return call_for(function, out, [&]() -> Result<T> {
    RWD_LET(held, object_of<Snapshots>(snapshot, "the snapshot"));
    return std::invoke(ask, held->snapshot);
  });
}

rwd_error* forget(const char* function, auto object) {
  return call(function, [&]() -> Result<> {
    RWD_TRY(check_given(as_object(object), "the object"));
    Snapshot().forget(object);
    return {};
  });
}

}  // namespace

extern "C" {

RWD_C rwd_error* rwd_capture(rwd_world world, const void* blob, size_t blob_size,
                             rwd_snapshot** snapshot) {
  return call_for(__func__, snapshot, [&]() -> Result<rwd_snapshot*> {
    RWD_TRY(check_given(world, "the world"));
    RWD_LET(bytes, bytes_given(blob, blob_size, "the blob"));
    return handle_of(capture(world_of(world), bytes));
  });
}

RWD_C rwd_error* rwd_restore(rwd_world world, const rwd_snapshot* snapshot, rwd_load_function* load,
                             void* user) {
  return call(__func__, [&]() -> Result<> {
    RWD_TRY(check_given(world, "the world"));
    RWD_LET(held, object_of<Snapshots>(snapshot, "the snapshot"));
    RWD_LET(changes, restore(world_of(world), held->snapshot));
    if (load == nullptr) return {};
    std::vector<rwd_change> list;
    list_changes(changes, list);
    const std::span blob = held->snapshot.blob();
    load(user, blob.data(), blob.size(), list.data(), list.size());
    return {};
  });
}

RWD_C rwd_error* rwd_compare(const rwd_snapshot* a, const rwd_snapshot* b) {
  return call(__func__, [&]() -> Result<> {
    RWD_LET(first, object_of<Snapshots>(a, "snapshot a"));
    RWD_LET(second, object_of<Snapshots>(b, "snapshot b"));
    return compare(first->snapshot, second->snapshot);
  });
}

RWD_C rwd_error* rwd_snapshot_checksum(const rwd_snapshot* snapshot, uint64_t* checksum) {
  return ask_snapshot(__func__, snapshot, checksum, &Snapshot::checksum);
}

RWD_C rwd_error* rwd_snapshot_digest(const rwd_snapshot* snapshot, uint64_t* digest) {
  return ask_snapshot(__func__, snapshot, digest, &Snapshot::digest);
}

RWD_C rwd_error* rwd_snapshot_blob(const rwd_snapshot* snapshot, rwd_bytes* blob) {
  return ask_snapshot(__func__, snapshot, blob, [](const Snapshot& held) {
    return rwd_bytes{held.blob().data(), held.blob().size()};
  });
}

RWD_C rwd_error* rwd_snapshot_free(rwd_snapshot* snapshot) {
  return free_handle<Snapshots>(__func__, snapshot, "the snapshot");
}

RWD_C rwd_error* rwd_forget_body(rwd_body body) { return forget(__func__, body); }
RWD_C rwd_error* rwd_forget_joint(rwd_joint joint) { return forget(__func__, joint); }
#if RWD_BOX2D == 3
RWD_C rwd_error* rwd_forget_shape(b2ShapeId shape) { return forget(__func__, shape); }
#else
RWD_C rwd_error* rwd_forget_fixture(const b2Fixture* fixture) { return forget(__func__, fixture); }
#endif

}  // extern "C"
}  // namespace rwd::c
