#pragma once

class b2World;

namespace rwd::test {

/// Runs the file at RWD_DUMP as the C++ that it is.
void run_compiled_dump(b2World* m_world);

}  // namespace rwd::test
