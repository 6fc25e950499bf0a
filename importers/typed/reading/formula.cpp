#include "importers/typed/reading/formula.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

std::string grouped(const std::string& term) {
    return std::ranges::all_of(term, is_alnum) ? term : cat('(', term, ')');
}

/// With a space between two numbers, as in "1 1/2".
std::string side_by_side(const std::vector<std::string>& terms) {
    std::string line;
    for (const std::string& term : terms)
        append(line, !line.empty() && is_digit(line.back()) && contains(term, "/") ? " " : "", term);
    return line;
}

} // namespace

std::string formula_text(Xml formula, Losses& losses) {
    const std::string_view name = formula.name();
    if (name == "t") return formula.text();
    if (among(name, "mi mn mo mtext ms")) return single_spaced(formula.text());
    if (name.ends_with("Pr") || among(name, "annotation annotation-xml del mphantom")) return {};
    std::vector<std::string> terms;
    for (const Xml each : formula.children())
        if (!each.name().empty() && !each.name().ends_with("Pr")) terms.push_back(formula_text(each, losses));
    if (terms.size() == 2 && among(name, "f mfrac sSup msup sSub msub"))
        return cat(grouped(terms[0]),
                   among(name, "f mfrac")     ? '/'
                   : among(name, "sSup msup") ? '^'
                                              : '_',
                   grouped(terms[1]));
    if (name == "msqrt" || (name == "rad" && terms.size() == 2 && terms[0].empty()))
        return "√" + grouped(side_by_side(terms));
    if (name == "d" || name == "mfenced") {
        const auto fence = [&](const char* key, const char* usual) {
            const Xml given = formula.child("dPr").child(key);
            return given ? given["val"] : usual;
        };
        return cat(fence("begChr", "("), join(terms, ", "), fence("endChr", ")"));
    }
    if (among(name, "oMathPara oMath r e num den sup sub deg ins box func fName bookmarkStart bookmarkEnd "
                    "math semantics mrow mstyle mspace mpadded"))
        return side_by_side(terms);
    losses.doubt(cat("a formula with a part that does not fit on one line, <", name, '>'),
                 "its terms are kept side by side: “" + join(terms, " ") + "”");
    return join(terms, " ");
}

} // namespace tabook
