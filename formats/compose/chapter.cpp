#include "formats/compose/chapter.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/game/compile.hpp"
#include "formats/compose/adventure_sheet.hpp"
#include "formats/compose/proof.hpp"
#include "formats/compose/riddle_text.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

/// Whether the last sentence of these blocks is `words`, or at least ends with them.
bool closes_with(const Nodes& blocks, const std::string& words, bool whole) {
    const Node* last = blocks.empty() ? nullptr : &blocks.back();
    while (last != nullptr && !last->children.empty() && is_block(last->children.back())) last = &last->children.back();
    if (last == nullptr) return false;
    const std::string text = plain_text(last->children);
    const std::u32string wanted = letters_of(words);
    const std::u32string all = letters_of(text);
    if (all == wanted || !all.ends_with(wanted) || !whole) return all.ends_with(wanted);
    for (std::size_t stop = text.find_last_of(".!?"); stop != npos && stop > 0;
         stop = text.find_last_of(".!?", stop - 1))
        if (const std::u32string rest = letters_of(text.substr(stop)); !rest.empty()) return rest == wanted;
    return false;
}

/// "And so your adventure ends here" says it, but "the prize that you have won" and "to the end" do not.
bool says_closing(const Nodes& blocks, const Section& section, const std::string& words) {
    return closes_with(blocks, words, section.fate != Section::Fate::death);
}

const std::string& words_of_fate(const Job& job, const Section& section) {
    return job.wording.text(section.fate == Section::Fate::victory ? "victory"
                            : section.fate == Section::Fate::death ? "death"
                                                                   : "the-end");
}

class Composer {
  public:
    Composer(const Job& job, Edition edition)
        : job_(job), edition_(edition),
          worded_(
              job, edition, edition == Edition::site ? Worder::RiddleWords() : [this] { return riddle(); }) {
        if (edition != Edition::site) riddles_.emplace(job, edition);
        if (edition != Edition::site && job.book.settings.proof) proof_.emplace(job, edition);
    }

    std::vector<Chapter> run() {
        const Book& book = job_.book;
        const std::vector<std::size_t> order = reading_order(job_.numbers);
        std::vector<Chapter> chapters;
        chapters.reserve(order.size() + book.matter.size());
        // Parts keep their ranges of numbers, so matter has the same place among the numbers as in the source.
        each_passage(book, [&](const Passage&, Target target) {
            if (target.kind == Target::Kind::section) {
                if (target.index == 0 && riddles_) add_preface(chapters, order.front());
                chapters.push_back(section(proof_ ? target.index : order[target.index]));
            } else if (const Matter& matter = book.matter[target.index];
                       matter.editions.has(edition_) || (proof_ && !matter.comments.empty())) {
                chapters.push_back(chapter(matter, target));
            }
        });
        if (riddles_ && marks_riddle_rules()) place_riddle_rules(chapters);
        if (riddles_) riddles_->add_appendices(chapters);
        return chapters;
    }

  private:
    void add_preface(std::vector<Chapter>& chapters, std::size_t first) {
        if (!marks_riddle_rules()) riddles_->add_rules(chapters);
        if (job_.book.start != first) {
            if (chapters.empty()) chapters.push_back({{Target::Kind::matter, job_.book.matter.size()}});
            chapters.back().body.push_back(
                {Paragraph{}, job_.wording.nodes("start-at", {{"number", numeral_link(job_, job_.book.start)}})});
        }
        if (job_.book.game && !has_sheet_place(job_.book, edition_))
            chapters.push_back({.self = {Target::Kind::appendix, sheet},
                                .title = job_.wording.nodes("game-sheet"),
                                .body = adventure_sheet(job_, edition_)});
    }

    static bool is_rules_marker(const Node& node) { return is_div(node, "riddle-rules"); }

    [[nodiscard]] bool marks_riddle_rules() const {
        bool marked = false;
        for (const Matter& matter : job_.book.matter)
            if (matter.editions.has(edition_))
                walk(matter.body, [&](const Node& node) {
                    marked = marked || (is_rules_marker(node) && node.editions.has(edition_));
                });
        return marked;
    }

    void place_riddle_rules(std::vector<Chapter>& chapters) const {
        std::vector<Chapter> rules;
        riddles_->add_rules(rules);
        for (Chapter& chapter : chapters)
            walk(chapter.body, [&](Node& node) {
                if (is_rules_marker(node) && !rules.empty()) push_all(node.children, rules[0].body);
            });
    }

    Chapter chapter(const Passage& passage, Target self) {
        self_ = self;
        Nodes body = proof_ ? proof_->preamble(passage, self) : Nodes{};
        push_all(body,
                 self.kind == Target::Kind::section ? worded_(job_.book.sections[self.index]) : worded_(passage.body));
        std::vector<std::string> classes = passage.attributes.classes;
        std::erase_if(classes, [](const std::string& name) {
            return among(name, "ending victory death unnumbered section") || is_edition_class(name);
        });
        return {self, {}, worded_(passage.title), {}, std::move(body), passage.place, std::move(classes)};
    }

    Chapter section(std::size_t index) {
        Chapter made = chapter(job_.book.sections[index], {Target::Kind::section, index});
        made.label = label_of(job_, index);
        if (!job_.book.settings.titles) made.title.clear();
        if (!riddles_) return made;
        made.marks = riddles_->marks(index);
        const Section& section = job_.book.sections[index];
        if (counts_visits(job_.book, section))
            made.marks.insert(made.marks.begin(), text_node(made.marks.empty() ? "☐" : "☐ "));
        if (section.ending) close_ending(made.body, section);
        if (links_to_numbers_) made.body.push_back(link_to_numbers());
        return made;
    }

    /// On paper the next section follows at once, so an ending must say that it is one, unless the author has.
    void close_ending(Nodes& body, const Section& section) const {
        const std::string& words = words_of_fate(job_, section);
        if (says_closing(body, section, words) || closes_with(body, job_.wording.text("the-end"), true)) return;
        Nodes line = only(styled_text(Style::small_caps, words));
        body.push_back({Div{{.classes = {"the-end", "center"}}}, only({Paragraph{}, std::move(line)})});
    }

    /// Every section has it, so that it betrays no secret way.
    [[nodiscard]] Node link_to_numbers() const {
        Nodes link =
            only({Link{.target = {Target::Kind::appendix, number_index}}, job_.wording.nodes("turn-to-number")});
        return {Div{{.classes = {"to-numbers", "center"}}}, only({Paragraph{}, std::move(link)})};
    }

    [[nodiscard]] Nodes riddle() const {
        Nodes blocks = only(riddles_->block(self_.index));
        if (proof_) blocks.push_back(answer_key(job_, *riddle_in(job_.book.sections[self_.index], edition_)));
        return blocks;
    }

    const Job& job_;
    Edition edition_;
    Worder worded_;
    std::optional<RiddleText> riddles_;
    std::optional<ProofText> proof_;
    Target self_;
    bool links_to_numbers_ = edition_ == Edition::epub && has_secret_ways(job_.book);
};

void take_notes(Nodes& nodes, std::vector<Nodes>& notes) {
    for (Node& node : nodes) {
        if (!node.is<Note>()) {
            take_notes(node.children, notes);
            continue;
        }
        const std::size_t index = notes.size();
        notes.emplace_back();
        take_notes(node.children, notes);
        notes[index] = std::exchange(node.children, {});
        node.kind = NoteMark{static_cast<int>(index) + 1};
    }
}

} // namespace

std::vector<Chapter> compose(const Job& job, Edition edition) { return Composer(job, edition).run(); }

std::string initial_of(const Nodes& inlines) {
    constexpr std::size_t longest_lead = 5; // bytes
    const auto* text = inlines.empty() ? nullptr : inlines[0].as<Text>();
    for (std::size_t at = 0; text != nullptr && at < text->text.size() && at <= longest_lead;) {
        const char32_t c = next_code_point(text->text, at);
        if (is_number(c) || is_letter(c)) return is_capital(c) ? text->text.substr(0, at) : "";
    }
    return {};
}

/// None, if the text on the site has just said them.
const std::string& closing_of(const Job& job, const Section& section) {
    static const std::string said_already;
    const std::string& words = words_of_fate(job, section);
    return section.ending && says_closing(Worder(job, Edition::site)(section), section, words) ? said_already : words;
}

std::vector<Nodes> take_notes(Chapter& chapter) {
    std::vector<Nodes> notes;
    take_notes(chapter.title, notes);
    take_notes(chapter.body, notes);
    return notes;
}

std::vector<Listed> table_of_contents(const std::vector<Listed>& chapters, const Job& job) {
    const Numbers& numbers = job.numbers;
    // A proof is not in the order of its numbers, so it has no ranges.
    const int range = job.book.settings.proof ? 1 : numbers.size() > 2000 ? 100 : 10;
    const auto band = [&](const Listed& chapter) {
        return chapter.target.kind == Target::Kind::section ? (numbers[chapter.target.index] - 1) / range : -1;
    };
    std::vector<Listed> entries;
    for (auto first = chapters.begin(), last = first; first != chapters.end(); first = ++last) {
        while (band(*first) >= 0 && last + 1 != chapters.end() && band(last[1]) == band(*first)) ++last;
        if (!trim(first->text).empty())
            entries.push_back({first->target, first == last ? first->text : cat(first->text, "–", last->text)});
    }
    return entries;
}

std::string id_of(const Target& target, const Numbers& numbers) {
    constexpr std::array appendices{"riddles", "adventure-sheet", "hints", "solutions", "numbers"};
    if (target.kind == Target::Kind::appendix)
        return target.index < first_entry ? appendices.at(target.index) : cat("entry-", target.index - first_entry + 1);
    return target.kind == Target::Kind::section ? cat("section-", numbers[target.index])
                                                : cat("matter-", target.index + 1);
}

std::string anchor_id(int anchor) { return cat("anchor-", anchor); }

std::string fragment_of(const Target& target, const Numbers& numbers) {
    return target.anchor != 0 ? anchor_id(target.anchor) : id_of(target, numbers);
}

} // namespace tabook
