#include "formats/site/disclosure.hpp"

#include <algorithm>

namespace tabook {

Disclosure::Disclosure(const Book& book, std::vector<bool> open, const Marker& marker)
    : book_(book), open_(std::move(open)) {
    const bool seals = std::ranges::find(open_, false) != open_.end();
    if (!book.game || (!seals && book.settings.demo_until.empty())) return;
    reach_.emplace(book, open_, Edition::site);
    if (!seals) return; // a sample has lost what cannot happen in it
    const rules::Program& program = book.game->program;
    for (std::size_t i = 0; i < open_.size(); ++i) {
        const rules::Code& code = program.scenes[i].code;
        BarredSteps barred = reach_->barred_in(i);
        // A sealed page holds the rules that it calls for. Those of every section may wait for another seal.
        if (!open_[i])
            std::erase_if(barred, [&](const auto& step) { return rules::item(code, step.first).rule != rules::none; });
        withhold(code, barred, marker);
    }
    for (const rules::Use& use : program.uses)
        if (shows(use.variable)) withhold(use.code, reach_->barred_in(use), marker);
}

void Disclosure::withhold(const rules::Code& code, const BarredSteps& barred, const Marker& marker) {
    for (const auto& [at, causes] : barred) {
        const rules::Step& step = rules::item(code, at);
        const std::string& mark = withheld_[&code][at] = marker(step, causes);
        for (const int cause : causes) by_cause_[cause].emplace(mark, &step);
    }
}

const Disclosure::Withheld& Disclosure::withheld_in(const rules::Code& code) const {
    static const Withheld none;
    const auto found = withheld_.find(&code);
    return found == withheld_.end() ? none : found->second;
}

Parcel Disclosure::parcel_of(std::size_t section) const {
    Parcel parcel;
    if (reach_) pack(book_.game->program.scenes[section].code, parcel);
    return parcel;
}

void Disclosure::pack(const rules::Code& code, Parcel& parcel) const {
    for (int at = 0; at < rules::count(code); ++at)
        if (!withheld_in(code).contains(at)) pack(rules::item(code, at), parcel);
}

/// All that a step makes possible, and all that this does in turn.
void Disclosure::pack(const rules::Step& step, Parcel& parcel) const {
    const auto* set = step.as<rules::Set>();
    if (set == nullptr) return;
    for (const int variable : reach_->widened_by(*set)) {
        if (parcel.variables.contains(variable)) continue;
        parcel.variables.insert(variable);
        for (const rules::Use& use : book_.game->program.uses)
            if (use.variable == variable && !shows(variable)) pack(use.code, parcel);
        if (!by_cause_.contains(variable)) continue;
        for (const auto& [mark, freed] : by_cause_.at(variable)) {
            parcel.steps.emplace(mark, freed);
            pack(*freed, parcel);
        }
    }
}

} // namespace tabook
