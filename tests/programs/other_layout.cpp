#include <box2d/box2d.h>

// As in a Box2D with more vertices to a polygon, nothing lands where the stock layout has it.
void b2PolygonShape::SetAsBox(float /*hx*/, float /*hy*/) { m_count = 0; }
