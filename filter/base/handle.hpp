// Ownership of a C library's handle.
#pragma once

#include <memory>

namespace tabook {

template <auto& release> struct Releaser {
    template <class T> void operator()(T* handle) const { release(handle); }
};

template <class T, auto& release> using Handle = std::unique_ptr<T, Releaser<release>>;

} // namespace tabook
