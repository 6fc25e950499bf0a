// LibreOffice's files. Tracked changes count as accepted.
#pragma once

#include "importers/typed/package.hpp"

namespace tabook {

Typescript read_odt(Package& package);

} // namespace tabook
