#include "filter/revise/words.hpp"

#include "filter/base/text.hpp"
#include "filter/revise/inheritance.hpp"
#include "filter/revise/sheet_words.hpp"

#include <algorithm>
#include <unordered_map>

namespace tabook {
namespace {

class PhraseGatherer {
  public:
    explicit PhraseGatherer(std::vector<Phrase>& phrases) : phrases_(phrases) {}

    void add(std::string_view text, Place place, bool is_answer = false) {
        const auto words = split_words(text);
        if (!words.empty()) phrases_.push_back({join({words.begin(), words.end()}, " "), place, is_answer});
    }

    void add(const Nodes& nodes) {
        gather(nodes);
        close();
    }

    void add_play(const Section& section) {
        for (const SectionRule& rule : section.rules)
            for (const Clause& clause : rule.clauses)
                if (clause.is_offer() || clause.verb == Clause::Verb::say) add(clause.text, clause.place);
        for (const SectionRule& rule : section.rules)
            for (const Foe& foe : rule.foes) add(foe.name, foe.place);
        for (const Riddle& riddle : section.riddles) {
            for (const Answer& answer : riddle.answers) {
                for (const Spelling& spelling : answer.spellings) add(spelling.text, spelling.place, true);
                if (answer.reply) add(answer.reply->inlines);
            }
            for (const Remark& hint : riddle.hints) add(hint.inlines);
        }
    }

  private:
    void gather(const Nodes& nodes) {
        for (const Node& node : nodes) {
            const auto* link = node.as<Link>();
            if (link != nullptr && (link->form == Link::Form::bare || link->form == Link::Form::number)) continue;
            if (is_block(node)) close();
            if (const auto* text = node.as<Text>())
                extend(text->text, text->place().known() ? text->place() : node.place);
            if (const auto* code = node.as<Code>()) extend(code->text, node.place);
            if (const auto* code = node.as<CodeBlock>()) extend(code->text, node.place);
            if (node.is<LineBreak>()) open_.text += ' ';
            gather(node.children);
            if (is_block(node)) close();
        }
    }

    void extend(const std::string& text, Place place) {
        open_.text += text;
        if (!open_.place.known()) open_.place = place;
    }

    void close() {
        add(open_.text, open_.place);
        open_ = {};
    }

    std::vector<Phrase>& phrases_;
    Phrase open_;
};

} // namespace

std::vector<Words> words_of(const Book& book, const std::vector<Assignment>& assignments, const Sources& sources) {
    Words settings{"settings", "the front matter"};
    Words sheet{"sheet", "the sheet"};
    for (const Assignment& given : assignments) {
        if (given.entry && !sheet.place.known()) {
            sheet.place = given.place;
            sheet.phrases = words_on_sheet(*given.entry, book.settings.translation_of.empty(), sources);
        }
        if (heritage_of(given.key) != Heritage::translated) continue;
        if (!settings.place.known()) settings.place = given.place;
        for (const std::string& value : given.values) PhraseGatherer(settings.phrases).add(value, given.place);
    }
    std::vector<Words> all{std::move(settings), std::move(sheet)};
    each_passage(book, [&](const Passage& passage, Target self) {
        const bool is_section = self.kind == Target::Kind::section;
        Words words{std::string(trim(cat(is_section ? "section " : "matter ", passage.first_name()))),
                    passage.name.empty() ? "the opening text" : quote(passage.name), passage.place, &passage};
        PhraseGatherer gatherer(words.phrases);
        gatherer.add(passage.title);
        gatherer.add(passage.body);
        if (is_section) gatherer.add_play(book.sections[self.index]);
        if (!words.place.known() && !words.phrases.empty()) words.place = words.phrases[0].place;
        all.push_back(std::move(words));
    });
    return all;
}

std::vector<const Words*> pair_words(const std::vector<Words>& translation, const std::vector<Words>& original) {
    std::unordered_map<std::string, const Words*> by_key;
    for (const Words& words : original) by_key.emplace(words.key, &words);
    // A translation may lack a `was`, which is reported apart.
    for (const Words& words : original)
        if (words.key.starts_with("section ")) by_key.emplace("section " + words.passage->name, &words);
    std::vector<const Words*> pairs;
    pairs.reserve(translation.size());
    for (const Words& words : translation) pairs.push_back(by_key.contains(words.key) ? by_key[words.key] : nullptr);

    const std::set<const Words*> taken(pairs.begin(), pairs.end());
    const auto is_titled_matter = [](const Words& words) { return words.key.starts_with("matter "); };
    auto next = original.begin();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (pairs[i] != nullptr || !is_titled_matter(translation[i])) continue;
        next = std::find_if(next, original.end(),
                            [&](const Words& words) { return is_titled_matter(words) && !taken.contains(&words); });
        if (next != original.end()) pairs[i] = &*next++;
    }
    return pairs;
}

} // namespace tabook
