#pragma once

// One object as a row, at any moment of a step. Unlike a capture, this zeroes nothing and names no
// id.

#include "box2d2/live/fields.h"
#include "box2d2/live/joint_fields.h"

namespace rwd::fields {
namespace {

void transfer_object(auto io, auto& row, b2World& world) { transfer_settings(io, row, world); }
void transfer_object(auto io, auto& row, b2Body& body) { transfer_body(io, row, body); }
void transfer_object(auto io, auto& row, b2Fixture& fixture) { transfer_fixture(io, row, fixture); }
void transfer_object(auto io, auto& row, b2Contact& contact) { transfer_contact(io, row, contact); }

template <class Io>
void transfer_object(Io /*io*/, auto& row, b2Joint& joint) {
  if constexpr (std::is_same_v<Io, FromEngine>) {
    read_joint(row, joint);
  } else {
    write_joint(row, joint);
  }
}

template <class T>
T row_of(auto& object) {
  T row;
  transfer_object(FromEngine{}, row, object);
  return row;
}

}  // namespace
}  // namespace rwd::fields
