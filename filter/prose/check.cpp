#include "filter/prose/check.hpp"

#include "filter/base/text.hpp"
#include "filter/prose/findings.hpp"

namespace tabook {
namespace {

using prose::Finding;
using prose::Role;

struct Advice {
    std::string_view what;
    std::string_view how;
};

Advice advice_for(Finding::Kind kind) {
    switch (kind) {
    case Finding::Kind::fight: return {"fight", "put the foe between ::: fight and :::, with any way to leave early"};
    case Finding::Kind::term:
        return {"change to a fight", "put a rule for it inside the fight, or give the foe `terms`"};
    case Finding::Kind::test: return {"test", "call one of the sheet's `rules`, and put {if …} after each link"};
    case Finding::Kind::roll: return {"roll", "write [its words]{roll 2d6}, and {if roll …} after each link"};
    case Finding::Kind::change: return {"change to the sheet", "write [its words]{lose …} or {gain …}"};
    case Finding::Kind::repeat:
        return {"change to the sheet", "other words near it say the same, so give it a rule only if it happens twice"};
    case Finding::Kind::condition: return {"condition", "put {if …} right after its link"};
    case Finding::Kind::price:
        return {"price", "put {pay …} right after the link that it buys, offer it with {may; pay …; gain …}, or make "
                         "its table a ::: market"};
    case Finding::Kind::unmet:
        return {"condition", "no rule before it gives what it asks for, so first write {gain …} where that is found"};
    case Finding::Kind::ending: return {"ending", "mark the section {.death} or {.victory}, or `go` to one that is"};
    case Finding::Kind::noting: return {"noted number", "write [its words]{note name}, and {return} where it is used"};
    }
    return {};
}

std::vector<Finding> all_findings(const Book& book, const Sources& sources) {
    prose::Reading reading(book, sources);
    std::vector<Finding> all;
    for (std::size_t section = 0; section < book.sections.size(); ++section)
        std::ranges::move(findings_in(prose::Telling(section, reading)), std::back_inserter(all));
    return all;
}

bool tells_rule(prose::Words sentence) {
    return (has(sentence, Role::roll) && has(sentence, Role::die, Role::dice)) ||
           (has(sentence, Role::test) && has(sentence, Role::luck) && !sentence[0].quoted) ||
           (has(sentence, Role::gain, Role::lose) && has(sentence, Role::number) && has(sentence, Role::points));
}

} // namespace

void check_prose_rules(const Book& book, const Sources& sources, Diagnostics& diagnostics) {
    if (!book.game) return;
    for (Finding& finding : all_findings(book, sources)) {
        const auto [what, how] = advice_for(finding.kind);
        const bool sure = finding.fix && finding.fix->sure;
        diagnostics
            .add(Problem::prose_rule, finding.place, cat("this ", what, " is only prose, so the site does not play it"),
                 cat(sure ? "`tabook check --fix` will " + finding.fix->title : std::string(how),
                     "; if it is no rule, write [its words]{.prose}"))
            .fix = std::move(finding.fix);
    }
}

std::size_t count_prose_rules(const Book& book, const Sources& sources) {
    if (book.game) return all_findings(book, sources).size();
    prose::Vocabulary vocabulary(book);
    std::size_t count = 0;
    for (const Section& section : book.sections) {
        const prose::Script script(section.body, {}, vocabulary);
        count += static_cast<std::size_t>(std::ranges::count_if(sentences_of(script.words()), tells_rule));
    }
    return count;
}

} // namespace tabook
