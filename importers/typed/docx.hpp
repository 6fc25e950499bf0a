// Word's files. Tracked changes count as accepted.
#pragma once

#include "importers/typed/package.hpp"

namespace tabook {

Typescript read_docx(Package& package);

} // namespace tabook
