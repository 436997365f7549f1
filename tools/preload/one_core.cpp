// Preloaded under `one_core`. The C library counts every processor of the machine, whichever ones
// the program may use, and std::thread::hardware_concurrency asks it.

#include <sys/sysinfo.h>
#include <unistd.h>

// glibc's own name for it. Looking for the next `sysconf` could allocate, and allocators call this.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-*)
extern "C" long __sysconf(int name) noexcept;

extern "C" int get_nprocs() noexcept { return 1; }

extern "C" long sysconf(int name) noexcept {
  return name == _SC_NPROCESSORS_ONLN ? 1 : __sysconf(name);
}
