// Functions of libraries that are loaded at their first call. Most builds use none of these libraries, and loading them
// all would take as long as the build. The headers beside this one list each library's functions.
#pragma once

#include <atomic>

namespace tabook {

/// Throws a Failure if the library is not installed. It is never unloaded.
void* late_address(const char* library, const char* name);

template <class Function> class Late;

/// Is called as the function itself would be.
template <class Result, class... Parameters> class Late<Result(Parameters...)> {
  public:
    constexpr Late(const char* library, const char* name) : library_(library), name_(name) {}

    void load() const {
        if (address_ == nullptr) address_ = late_address(library_, name_);
    }

    Result operator()(Parameters... arguments) const {
        load();
        return reinterpret_cast<Result (*)(Parameters...)>(address_.load())(arguments...);
    }

  private:
    const char* library_;
    const char* name_;
    mutable std::atomic<void*> address_ = nullptr;
};

/// Only for its type, which leaves out what a compiler may count as part of a function's, such as `noreturn`.
template <class Result, class... Parameters> Late<Result(Parameters...)> late_for(Result (*function)(Parameters...));

/// Hides the C function `name` from this namespace behind a Late of the same name and type. To call one that is not
/// listed is an error when linking. `library` is a macro of `tabook_loads`, in filter/CMakeLists.txt.
#define TABOOK_LATE(library, name) inline constinit const decltype(late_for(::name)) name(library, #name)

} // namespace tabook
