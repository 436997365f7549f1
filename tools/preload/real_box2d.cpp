#include "real_box2d.h"

#include <array>
#include <atomic>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <functional>

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <search.h>

namespace rwd::preload {
namespace {

constexpr const char* step_symbol = "_ZN7b2World4StepEfii";

/// A compiler emits two constructors and two destructors. These are the ones that do the work.
RealBox2d look_up(void* scope) {
  return {reinterpret_cast<decltype(RealBox2d::construct)>(dlsym(scope, "_ZN7b2WorldC2ERK6b2Vec2")),
          reinterpret_cast<decltype(RealBox2d::destroy)>(dlsym(scope, "_ZN7b2WorldD2Ev")),
          reinterpret_cast<StepFunction*>(dlsym(scope, step_symbol))};
}

const char* file_holding(const void* address) {
  Dl_info info{};
  return dladdr(address, &info) != 0 ? info.dli_fname : "";
}

/// What `use` returns for the handle of a loaded file, or an empty value if there is none. The
/// program's own file has no name, and its handle would find the preload.
template <class Use>
auto with_loaded(const char* file, Use use) -> decltype(use(nullptr)) {
  void* const handle = *file != '\0' ? dlopen(file, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  if (handle == nullptr) return {};
  const auto result = use(handle);
  dlclose(handle);
  return result;
}

/// The Box2D in a loaded file, or in the libraries that it needs.
RealBox2d seen_from(const char* file) {
  const RealBox2d found = with_loaded(file, look_up);
  const bool is_the_preload = found.step == look_up(RTLD_DEFAULT).step;
  return is_the_preload ? RealBox2d() : found;
}

/// For a caller that does not itself name Box2D among its libraries.
RealBox2d seen_from_any_file() {
  // The name is copied out, because dlopen must not be called while the loader's list is locked.
  struct Search {
    int to_skip;
    std::array<char, PATH_MAX> name;
  };
  const auto copy_name = [](dl_phdr_info* file, std::size_t /*size*/, void* data) {
    Search& search = *static_cast<Search*>(data);
    if (search.to_skip-- > 0) return 0;
    std::snprintf(search.name.data(), search.name.size(), "%s", file->dlpi_name);
    return 1;
  };
  for (int index = 0;; ++index) {
    Search search{index, {}};
    if (dl_iterate_phdr(copy_name, &search) == 0) return {};
    if (const RealBox2d found = seen_from(search.name.data()); found.step != nullptr) return found;
  }
}

/// RTLD_NEXT does not see into what the program has loaded with dlopen.
RealBox2d find_in_plug_in(const void* caller) {
  const RealBox2d found = seen_from(file_holding(caller));
  return found.step != nullptr ? found : seen_from_any_file();
}

/// The worlds that plug-ins have made. A step cannot go by its return address alone: after a tail
/// call, that lies in whatever called the plug-in.
class PlugInWorlds {
 public:
  void add(const b2World* world, const RealBox2d& box2d) {
    auto* const entry = static_cast<Entry*>(std::malloc(sizeof(Entry)));
    if (entry == nullptr) return;
    *entry = {world, box2d};
    in_use_ = true;
    locked([&] { tsearch(entry, &root_, compare); });
  }

  RealBox2d find(const b2World* world) {
    RealBox2d box2d;
    locked([&] {
      if (const Entry* entry = entry_of(world)) box2d = entry->box2d;
    });
    return box2d;
  }

  void remove(const b2World* world) {
    locked([&] {
      if (Entry* entry = entry_of(world)) {
        tdelete(entry, &root_, compare);
        std::free(entry);
      }
    });
  }

 private:
  struct Entry {
    const b2World* world;
    RealBox2d box2d;
  };

  static int compare(const void* a, const void* b) {
    const b2World* first = static_cast<const Entry*>(a)->world;
    const b2World* second = static_cast<const Entry*>(b)->world;
    return first == second ? 0 : std::less()(first, second) ? -1 : 1;
  }

  Entry* entry_of(const b2World* world) {
    const Entry key{world, {}};
    void* const node = tfind(&key, &root_, compare);
    return node != nullptr ? *static_cast<Entry**>(node) : nullptr;
  }

  /// Most programs have no such world, and so never hold a lock that a fork could inherit.
  void locked(auto work) {
    if (!in_use_) return;
    pthread_mutex_lock(&mutex_);
    work();
    pthread_mutex_unlock(&mutex_);
  }

  std::atomic<bool> in_use_ = false;
  pthread_mutex_t mutex_ = PTHREAD_MUTEX_INITIALIZER;
  void* root_ = nullptr;
};

constinit PlugInWorlds plug_in_worlds;

constinit std::atomic<decltype(RealBox2d::construct)> global_construct = nullptr;
constinit std::atomic<decltype(RealBox2d::destroy)> global_destroy = nullptr;
constinit std::atomic<StepFunction*> global_step = nullptr;  // Set last.

}  // namespace

RealBox2d global_box2d() {
  if (global_step == nullptr) {
    const RealBox2d found = look_up(RTLD_NEXT);
    if (found.step == nullptr) return {};
    // It must not be unloaded while its addresses are kept.
    dlopen(path_of(found), RTLD_LAZY | RTLD_NOLOAD);
    global_construct = found.construct;
    global_destroy = found.destroy;
    global_step = found.step;
  }
  return {global_construct, global_destroy, global_step};
}

RealBox2d choose_box2d_for(const b2World* world, const void* caller) {
  plug_in_worlds.remove(world);
  if (const RealBox2d global = global_box2d(); global.step != nullptr) return global;
  const RealBox2d found = find_in_plug_in(caller);
  plug_in_worlds.add(world, found);
  return found;
}

RealBox2d box2d_of(const b2World* world, const void* caller) {
  const RealBox2d known = plug_in_worlds.find(world);
  return known.step != nullptr ? known : choose_box2d_for(world, caller);
}

void forget_box2d_of(const b2World* world) { plug_in_worlds.remove(world); }

bool is_shared_with_recorder(const RealBox2d& box2d) {
  const RealBox2d global = global_box2d();
  return box2d.step == (global.step != nullptr ? global : seen_from(RWD_BOX2D_SONAME)).step;
}

const char* path_of(const RealBox2d& box2d) {
  return file_holding(reinterpret_cast<const void*>(box2d.step));
}

const void* symbol_of(const RealBox2d& box2d, const char* symbol) {
  return with_loaded(path_of(box2d), [&](void* handle) { return dlsym(handle, symbol); });
}

}  // namespace rwd::preload
