#include "cli/output/spoilers.hpp"

#include "filter/base/text.hpp"

#include <cmath>

namespace tabook {
namespace {

std::string reason_for(const Relation& relation, const Numbers& numbers) {
    switch (relation.kind) {
    case Relation::Kind::outcome: return "the first links to the second";
    case Relation::Kind::sibling: return cat("section ", numbers[relation.via], " links to both");
    case Relation::Kind::two_step: return cat("the first leads to the second through ", numbers[relation.via]);
    default: return "they are set apart";
    }
}

} // namespace

std::string leafing_of(const Score& score) {
    const long tenths = std::lround(10 * score.mean_leafing);
    return cat(tenths / 10, '.', tenths % 10);
}

std::string describe(const Score& score) {
    return cat(count_of(static_cast<std::size_t>(score.pages), "page"), ", ",
               count_of(score.spoilers.size(), "spoiler"), ", mean leafing ", leafing_of(score), " pages");
}

Report::Facts facts_of(const Score& score) {
    return {{"pages", score.pages},
            {"spoilers", score.spoilers.size()},
            {"mean-leafing", std::round(score.mean_leafing * 100) / 100},
            {"longest-leafing", score.longest_leafing}};
}

void list_spoilers(const Job& job, const Numbers& numbers, const Score& score,
                   const std::function<std::string(const Relation&)>& hint_for) {
    const auto named = [&](std::size_t section) {
        return cat(numbers[section], " (", job.book.sections[section].name, ")");
    };
    for (const auto& [relation, spread] : score.spoilers) {
        job.diagnostics
            .add(Problem::spoiler, job.book.sections[relation.from].place,
                 cat(named(relation.from), " and ", named(relation.to), " share pages ", 2 * spread, '-',
                     2 * spread + 1, ", and ", reason_for(relation, numbers)),
                 hint_for(relation))
            .point_to(job.book.sections[relation.to].place, cat(numbers[relation.to], " is here"));
    }
}

} // namespace tabook
