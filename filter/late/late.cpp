#include "filter/late/late.hpp"

#include "filter/base/source.hpp"
#include "filter/base/text.hpp"

#include <dlfcn.h>

namespace tabook {

void* late_address(const char* library, const char* name) {
    void* const loaded = dlopen(library, RTLD_LAZY);
    void* const address = loaded != nullptr ? dlsym(loaded, name) : nullptr;
    if (address == nullptr)
        throw Failure(
            cat("cannot load a library: ", dlerror(), "\ninstall the package that has ", library, ", or tabook again"));
    return address;
}

} // namespace tabook
