// A shared library that is loaded when it is first needed. Loading librsvg and its own libraries takes as long as
// building a whole site, and most builds have no use for it.
#pragma once

#include <string>

namespace tabook {

class LateLibrary {
  public:
    /// Throws a Failure that names `package` if the library is not installed.
    LateLibrary(const char* file, const char* package);

    template <class Function> Function* find(const char* name) const {
        return reinterpret_cast<Function*>(address(name));
    }

  private:
    void* address(const char* name) const;

    void* module_; // never unloaded
};

/// The function `name` of a LateLibrary, with the type that its header declares.
#define TABOOK_LATE(library, name) (library).find<decltype(name)>(#name)

} // namespace tabook
