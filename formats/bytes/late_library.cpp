#include "formats/bytes/late_library.hpp"

#include "filter/base/source.hpp"
#include "filter/base/text.hpp"

#include <gmodule.h>

namespace tabook {

LateLibrary::LateLibrary(const char* file, const char* package) : module_(g_module_open(file, G_MODULE_BIND_LAZY)) {
    if (module_ == nullptr)
        throw Failure(cat("cannot load ", file, ": ", g_module_error(), "\ninstall the package ", package));
}

void* LateLibrary::address(const char* name) const {
    void* function = nullptr;
    if (g_module_symbol(static_cast<GModule*>(module_), name, &function) == 0) throw Failure(g_module_error());
    return function;
}

} // namespace tabook
