// The numbered book as Pandoc's JSON: the document that came in, reordered and patched.
#pragma once

#include "filter/pandoc/document.hpp"
#include "formats/compose/job.hpp"

namespace tabook {

/// `format` is the one that Pandoc is to write.
std::string make_pandoc_json(const Job& job, draft::PandocDocument document, std::string_view format);

} // namespace tabook
