#pragma once

// Finds a contact's nodes in the broad-phase tree, a node's proxy, and two proxies' contact.

#include "box2d2/live/access.h"

namespace rwd::access {
namespace {

/// The leaves of the tree that a contact joins, which identify it.
[[maybe_unused]] int32 node_a(const b2Contact& contact) {
  return m_proxies(*contact.GetFixtureA())[contact.GetChildIndexA()].proxyId;
}

[[maybe_unused]] int32 node_b(const b2Contact& contact) {
  return m_proxies(*contact.GetFixtureB())[contact.GetChildIndexB()].proxyId;
}

[[maybe_unused]] const b2FixtureProxy* proxy_at(const b2World& world, std::int64_t node) {
  const b2DynamicTree& tree = m_tree(world.GetContactManager().m_broadPhase);
  if (node < 0 || node >= m_nodeCapacity(tree) || m_nodes(tree)[node].height != 0) return nullptr;
  return static_cast<const b2FixtureProxy*>(m_nodes(tree)[node].userData);
}

[[maybe_unused]] bool joins(const b2Contact& contact, const b2FixtureProxy& a,
                            const b2FixtureProxy& b) {
  return contact.GetFixtureA() == a.fixture && contact.GetFixtureB() == b.fixture &&
         contact.GetChildIndexA() == a.childIndex && contact.GetChildIndexB() == b.childIndex;
}

[[maybe_unused]] b2Contact* find_contact(const b2FixtureProxy& a, const b2FixtureProxy& b) {
  // Search the dynamic body's contacts, since the ground may have thousands.
  b2Body* body = b.fixture->GetBody();
  if (body->GetType() != b2_dynamicBody) body = a.fixture->GetBody();
  for (b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next) {
    if (joins(*edge->contact, a, b)) return edge->contact;
  }
  return nullptr;
}

}  // namespace
}  // namespace rwd::access
