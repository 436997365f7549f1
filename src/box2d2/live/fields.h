#pragma once

// Which member of Box2D holds each field of State. One list serves both directions: `io` is
// FromEngine to fill a row, or ToEngine to write one. The caller sees to ids and to the links
// between objects.

#include <bit>

#include "box2d2/live/access.h"
#include "box2d2/live/convert.h"
#include "schema/state.h"

namespace rwd::fields {
namespace {

using namespace access;

template <class To, class From>
void assign(To& to, const From& from) {
  if constexpr (std::is_class_v<To>) {
    to = std::bit_cast<To>(from);
  } else {
    to = static_cast<To>(from);
  }
}

struct FromEngine {
  void operator()(auto& field, const auto& member) const { assign(field, member); }
  void operator()(bool& field, auto flags, uint32 flag) const { field = (flags & flag) != 0; }
};

struct ToEngine {
  void operator()(const auto& field, auto& member) const { assign(member, field); }
  void operator()(bool field, auto& flags, uint32 flag) const {
    assign(flags, field ? flags | flag : flags & ~flag);
  }
};

void transfer_settings(auto io, auto& settings, auto& world) {
  io(settings.gravity, m_gravity(world));
  io(settings.sleeping, m_allowSleep(world));
  io(settings.warm_starting, m_warmStarting(world));
  io(settings.continuous, m_continuousPhysics(world));
  io(settings.sub_stepping, m_subStepping(world));
  io(settings.auto_clear_forces, m_clearForces(world));
}

void transfer_world(auto io, auto& state, auto& world) {
  transfer_settings(io, state.settings, world);
  io(state.world.inverse_dt, m_inv_dt0(world));
  io(state.world.new_contacts, m_newContacts(world));
  io(state.world.step_complete, m_stepComplete(world));
}

void transfer_mass(auto io, auto& row, b2Body& body) {
  io(row.mass, m_mass(body));
  io(row.inverse_mass, m_invMass(body));
  io(row.inertia, m_I(body));
  io(row.inverse_inertia, m_invI(body));
  io(row.local_center, m_sweep(body).localCenter);
}

void transfer_body(auto io, auto& row, b2Body& body) {
  io(row.position, m_xf(body).p);
  io(row.rotation.cos, m_xf(body).q.c);
  io(row.rotation.sin, m_xf(body).q.s);
  io(row.angle, m_sweep(body).a);
  io(row.linear_velocity, m_linearVelocity(body));
  io(row.angular_velocity, m_angularVelocity(body));
  io(row.center, m_sweep(body).c);
  io(row.center0, m_sweep(body).c0);
  io(row.angle0, m_sweep(body).a0);
  io(row.alpha0, m_sweep(body).alpha0);
  io(row.force, m_force(body));
  io(row.torque, m_torque(body));
  transfer_mass(io, row.mass_data, body);
  io(row.linear_damping, m_linearDamping(body));
  io(row.angular_damping, m_angularDamping(body));
  io(row.gravity_scale, m_gravityScale(body));
  io(row.sleep_time, m_sleepTime(body));
  io(row.type, m_type(body));
  io(row.awake, m_flags(body), body_awake);
  io(row.allow_sleep, m_flags(body), body_may_sleep);
  io(row.bullet, m_flags(body), body_bullet);
  io(row.fixed_rotation, m_flags(body), body_fixed_rotation);
  io(row.enabled, m_flags(body), body_enabled);
}

void transfer_fixture(auto io, auto& row, b2Fixture& fixture) {
  io(row.density, m_density(fixture));
  io(row.friction, m_friction(fixture));
  io(row.restitution, m_restitution(fixture));
  io(row.restitution_threshold, m_restitutionThreshold(fixture));
  io(row.category_bits, m_filter(fixture).categoryBits);
  io(row.mask_bits, m_filter(fixture).maskBits);
  io(row.group_index, m_filter(fixture).groupIndex);
  io(row.sensor, m_isSensor(fixture));
}

/// `vertices` has `vertex_count(shape)` rows.
void transfer_shape(auto io, auto& row, auto vertices, b2Shape& shape) {
  io(row.radius, shape.m_radius);
  if (shape.m_type == b2Shape::e_circle) {
    io(row.center, static_cast<b2CircleShape&>(shape).m_p);
  } else if (shape.m_type == b2Shape::e_polygon) {
    auto& polygon = static_cast<b2PolygonShape&>(shape);
    io(row.center, polygon.m_centroid);
    io(row.vertex_count, polygon.m_count);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      io(vertices[i].point, polygon.m_vertices[i]);
      io(vertices[i].normal, polygon.m_normals[i]);
    }
  } else if (shape.m_type == b2Shape::e_edge) {
    auto& edge = static_cast<b2EdgeShape&>(shape);
    io(row.one_sided, edge.m_oneSided);
    io(vertices[0].point, edge.m_vertex0);
    io(vertices[1].point, edge.m_vertex1);
    io(vertices[2].point, edge.m_vertex2);
    io(vertices[3].point, edge.m_vertex3);
  } else {
    auto& chain = static_cast<b2ChainShape&>(shape);
    io(vertices.front().point, chain.m_prevVertex);
    for (int32 i = 0; i < chain.m_count; ++i) io(vertices[i + 1].point, chain.m_vertices[i]);
    io(vertices.back().point, chain.m_nextVertex);
  }
}

void transfer_point(auto io, auto& row, b2ManifoldPoint& point) {
  io(row.local_point, point.localPoint);
  io(row.normal_impulse, point.normalImpulse);
  io(row.tangent_impulse, point.tangentImpulse);
  io(row.feature, point.id.key);
}

void transfer_contact_flags(auto io, auto& row, uint32& flags) {
  io(row.touching, flags, OpenContact::touching);
  io(row.enabled, flags, OpenContact::enabled);
  io(row.refilter, flags, OpenContact::refilter);
  io(row.has_toi, flags, OpenContact::has_toi);
}

void transfer_contact(auto io, auto& row, b2Contact& contact) {
  b2Manifold& manifold = m_manifold(contact);
  io(row.point_count, manifold.pointCount);
  if (row.point_count > 0) {
    io(row.manifold, manifold.type);
    io(row.local_normal, manifold.localNormal);
    io(row.local_point, manifold.localPoint);
    transfer_point(io, row.point1, manifold.points[0]);
  }
  if (row.point_count > 1) transfer_point(io, row.point2, manifold.points[1]);
  io(row.friction, m_friction(contact));
  io(row.restitution, m_restitution(contact));
  io(row.restitution_threshold, m_restitutionThreshold(contact));
  io(row.tangent_speed, m_tangentSpeed(contact));
  transfer_contact_flags(io, row, m_flags(contact));
  if (row.has_toi) io(row.toi, m_toi(contact));
  io(row.toi_count, m_toiCount(contact));
}

void transfer_node(auto io, auto& row, b2TreeNode& node) {
  io(row.height, node.height);
  io(row.parent, node.parent);
  if (row.height < 0) return;
  io(row.bounds, node.aabb);
  io(row.child1, node.child1);
  io(row.child2, node.child2);
  io(row.moved, node.moved);
}

}  // namespace
}  // namespace rwd::fields
