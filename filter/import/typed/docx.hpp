// Word's files. Tracked changes count as accepted.
#pragma once

#include "filter/import/typed/package.hpp"

namespace tabook {

Typescript read_docx(Package& package);

} // namespace tabook
