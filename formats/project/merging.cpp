#include "formats/project/merging.hpp"

#include "filter/base/text.hpp"
#include "filter/collate/patching.hpp"
#include "filter/collate/proving.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/docx/editors_copy.hpp"

#include <algorithm>
#include <numeric>

namespace tabook {
namespace {

using collate::Copy;
using collate::Correction;

std::vector<std::size_t> in_turn(std::size_t count) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    return order;
}

Copy copy_in_order(const Nodes& blocks, const std::vector<std::size_t>& order) {
    std::vector<const Node*> ordered;
    for (const std::size_t index : order.size() == blocks.size() ? order : in_turn(blocks.size()))
        ordered.push_back(&blocks[index]);
    return collate::copy_of(ordered);
}

/// Where today's chapters were in the copy that was sent.
class SentOrder {
  public:
    explicit SentOrder(const Copy& sent) {
        for (std::size_t i = 0; i < sent.size(); ++i) {
            if (!sent[i].bookmark.empty()) bookmarks_.emplace(sent[i].bookmark, i);
            if (sent[i].end != collate::heading_end) paragraphs_.emplace(key_of(sent[i], likeness), i);
        }
    }

    /// One that was renamed by hand is known by a paragraph that no other had.
    [[nodiscard]] std::optional<std::size_t> rank_of(const Node& chapter) const {
        if (const auto found = bookmarks_.find(chapter.as<Div>()->attributes.id); found != bookmarks_.end())
            return found->second;
        for (const collate::CopyParagraph& paragraph : collate::copy_of(std::array{&chapter}))
            if (const std::string key = key_of(paragraph, likeness); paragraphs_.count(key) == 1)
                return paragraphs_.find(key)->second;
        return std::nullopt;
    }

  private:
    static constexpr auto likeness = collate::Likeness::any_numbers;
    std::map<std::string, std::size_t> bookmarks_;
    std::multimap<std::string, std::size_t> paragraphs_;
};

/// The author may have moved sections about. A new one stays behind that which it follows.
std::vector<std::size_t> order_as_sent(const Nodes& chapters, const Copy& sent) {
    const SentOrder was(sent);
    std::vector<std::size_t> ranks;
    for (const Node& chapter : chapters)
        ranks.push_back(was.rank_of(chapter).value_or(ranks.empty() ? 0 : ranks.back()));
    std::vector<std::size_t> order = in_turn(chapters.size());
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return ranks[index]; });
    return order;
}

Nodes chapters_of(const Project& project, const Sources& sources) {
    Diagnostics unheard;
    return editors_copy({project.book, sources, project.numbers, project.wording, project.theme, unheard});
}

/// The edit that undoes another, whose replacements are in order; but for its texts, which only have the right size.
Edit inverse_of(const Edit& edit) {
    Edit inverse;
    std::uint32_t growth = 0; // modulo its range
    for (const Replacement& each : edit) {
        if (!inverse.empty() && inverse.back().place.file != each.place.file) growth = 0;
        const auto size = static_cast<std::uint32_t>(each.text.size());
        inverse.push_back({{each.place.file, each.place.offset + growth, size}, std::string(each.place.length, ' ')});
        growth += size - each.place.length;
    }
    return inverse;
}

/// Where a place among the replacements of `from` is among those of its inverse.
Place carried_over(Place place, const Edit& from, const Edit& to) {
    const auto next = std::ranges::upper_bound(from, place, std::less{}, &Replacement::place);
    if (next == from.begin() || next[-1].place.file != place.file) return place;
    const Place old = next[-1].place;
    const Place fresh = to.begin()[next - from.begin() - 1].place;
    return place.offset <= old.end() ? fresh : fresh.part(fresh.length + place.offset - old.end(), place.length);
}

std::string short_key(const Correction& correction) { return hex(sha256(correction.key).substr(0, 8)); }

/// How many of the changes and comments that were merged before are not in the returned copy.
std::size_t count_withdrawn(const Copy& sent, const Copy& returned, std::set<std::string> earlier) {
    if (earlier.empty()) return 0;
    for (const collate::Region& region : collate::corrections_to(sent, returned, sent))
        for (const Correction& each : region.corrections) earlier.erase(short_key(each));
    return earlier.size();
}

class Merger {
  public:
    Merger(const Project& project, const ProjectRequest& request, Workspace& workspace)
        : project_(project), request_(request), workspace_(workspace), sources_(workspace.sources) {}

    Merged run(const Copy& sent, const Copy& returned, const std::set<std::string>& earlier) && {
        chapters_ = chapters_of(project_, sources_);
        order_ = order_as_sent(chapters_, sent);
        today_ = copy_in_order(chapters_, order_);
        merged_.withdrawn = count_withdrawn(sent, returned, earlier);
        regions_ = collate::corrections_to(sent, returned, today_);
        for (collate::Region& region : regions_) {
            for (Correction& each : region.corrections) each.key = short_key(each);
            merged_.earlier +=
                std::erase_if(region.corrections, [&](const Correction& each) { return earlier.contains(each.key); });
        }
        std::erase_if(regions_, [](const collate::Region& region) { return region.corrections.empty(); });
        if (regions_.empty()) return std::move(merged_);
        collate::find_obstacles(regions_, today_, sources_);
        settle();
        report();
        report_new_warnings();
        return std::move(merged_);
    }

  private:
    /// A correction that does not read as it should is written more cautiously, and then given up.
    void settle() {
        constexpr int most_rounds = 12;
        for (int round = 0; round < most_rounds; ++round) {
            edit_ = collate::edit_of(regions_, today_, sources_);
            merged_.changes = changes_of(edit_, sources_);
            const collate::Suspects suspects = try_out();
            if (suspects.empty()) return;
            for (Correction* each : suspects) {
                if (each == nullptr) continue;
                if (each->cautious) each->obstacle = Correction::Obstacle::meaning;
                each->cautious = !each->cautious;
            }
        }
        throw Failure("the changes cannot be merged without changing how the book reads or plays, so none was made\n"
                      "reject the largest of them in the Word file, and merge it again");
    }

    collate::Suspects try_out() {
        trial_ = {};
        trial_.sources.files = with_changes(sources_.files, merged_.changes);
        std::optional<Project> merged;
        try {
            merged = load_project(request_, trial_);
        } catch (const Refusal& refusal) {
            trial_.diagnostics.add(refusal.diagnostic);
        }
        const bool broken = trial_.diagnostics.has_errors();
        std::vector<Place> faults;
        if (merged) faults = collate::renamed_passages(project_.book, merged->book, broken);
        if (faults.empty() && broken) {
            const Edit inverse = inverse_of(edit_);
            for (const Diagnostic& each : trial_.diagnostics.sorted())
                if (severity_of(each.problem) == Severity::error)
                    faults.push_back(carried_over(each.place, inverse, edit_));
        }
        if (!faults.empty()) return collate::nearest_to(faults, regions_);
        const Nodes chapters = with_closings_of(chapters_, chapters_of(*merged, trial_.sources));
        const collate::Suspects misread = collate::misread(regions_, today_, copy_in_order(chapters, order_));
        return !misread.empty() ? misread
                                : collate::nearest_to(collate::changed_workings(project_.book, merged->book), regions_);
    }

    static const char* reason_for(Correction::Obstacle obstacle) {
        using enum Correction::Obstacle;
        return obstacle == conflict ? "these words have changed since the copy was made"
               : obstacle == worded
                   ? "it touches a number, a rule, an answer, a setting or other words that are shaded blue"
               : obstacle == shape ? "it changes a heading, a list, a table, a note or a picture"
                                   : "it would change a name, a link or a rule, or cannot be written here";
    }

    /// The warnings point into the files as they will be.
    void report() {
        const Edit inverse = inverse_of(edit_);
        for (const collate::Region& region : regions_)
            for (const Correction& each : region.corrections) {
                merged_.keys.push_back(each.key);
                ++(each.is_comment() ? merged_.comments : each.is_made() ? merged_.made : merged_.refused);
                if (each.is_comment() || each.is_made()) continue;
                Place place = carried_over(each.place, edit_, inverse);
                const std::size_t comment = trial_.sources.text_at(place).find("<!-- not merged");
                if (comment != npos) place = place.part(comment, std::size("<!-- not merged") - 1);
                workspace_.diagnostics.add(
                    Problem::not_merged, as_merged(place),
                    cat(each.after.empty() ? cat("the deletion of ", quote(each.before))
                                           : cat("the change of ", quote(each.before), " to ", quote(each.after)),
                        " was not made, as ", reason_for(each.obstacle)),
                    "make it by hand if you want it, and delete the comment");
            }
    }

    /// What the changes have brought about, such as words that no longer agree with their rule.
    void report_new_warnings() {
        std::multiset<std::string> known;
        for (const Diagnostic& each : workspace_.diagnostics.sorted()) known.insert(each.message);
        for (const Diagnostic& each : trial_.diagnostics.sorted())
            if (known.extract(each.message).empty())
                workspace_.diagnostics.add(each.problem, as_merged(each.place), each.message, each.hint);
    }

    /// A place in the trial's files, as one in the workspace.
    Place as_merged(Place place) {
        if (!place.known()) return place;
        if (new_files_.try_emplace(place.file, sources_.size()).second)
            sources_.push_back(trial_.sources.at(place.file));
        place.file = new_files_[place.file];
        return place;
    }

    const Project& project_;
    const ProjectRequest& request_;
    Workspace& workspace_;
    Sources& sources_;
    Nodes chapters_;
    std::vector<std::size_t> order_;
    Copy today_;
    collate::Regions regions_;
    Edit edit_;
    Workspace trial_;
    std::map<std::uint32_t, std::uint32_t> new_files_; // of the trial, in the workspace
    Merged merged_;
};

} // namespace

Merged merge_copy(const Project& project, const ProjectRequest& request, const Nodes& sent, const Nodes& returned,
                  const std::set<std::string>& earlier, Workspace& workspace) {
    return Merger(project, request, workspace).run(copy_in_order(sent, {}), copy_in_order(returned, {}), earlier);
}

} // namespace tabook
