// A formula of Word's or in MathML, as one line of text.
#pragma once

#include "importers/typed/reading/losses.hpp"
#include "importers/typed/reading/xml_node.hpp"

namespace tabook {

/// Such as "1/2" or "(a+b)^2". It warns of a part that has no such form.
std::string formula_text(Xml formula, Losses& losses);

} // namespace tabook
