#pragma once

#include <dlfcn.h>

#include <string>

namespace harrier {

/// A driver's C library, whose functions return 0 for success. It stays loaded.
class SharedLibrary {
 public:
  static constexpr int kNoSuchFunction = -1;

  explicit SharedLibrary(const char* name) : handle_(dlopen(name, RTLD_NOW | RTLD_LOCAL)) {}

  bool is_loaded() const { return handle_ != nullptr; }

  /// The arguments must have exactly the types that the function declares.
  template <typename... Arguments>
  int call(const char* function, Arguments... arguments) const {
    void* address = dlsym(handle_, function);
    return address == nullptr ? kNoSuchFunction : reinterpret_cast<int (*)(Arguments...)>(address)(arguments...);
  }

  std::string path_of(const char* function) const {
    Dl_info info{};
    return dladdr(dlsym(handle_, function), &info) != 0 ? info.dli_fname : "";
  }

 private:
  void* handle_;
};

}  // namespace harrier
