#include "formats/docx/editors_copy.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/collate/copy.hpp"
#include "filter/revise/annotate.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/compose/chapter.hpp"

#include <algorithm>

namespace tabook {
namespace {

Node paragraph_in(std::string style, Nodes inlines, Place place = {}) {
    return div_of(std::move(style), only({Paragraph{}, std::move(inlines), place}));
}

/// The words of each `say` and the name of each foe, which rules keep as mere strings; in the order of the source.
std::vector<Text> words_in_rules(const Section& section, const Sources& sources) {
    std::vector<Text> all;
    const auto add = [&](std::string_view words, Place within) {
        const std::size_t at = words.empty() ? npos : sources.text_at(within).rfind(words);
        if (at != npos) all.push_back(written_text(std::string(words), within.part(at, words.size())));
    };
    for (const SectionRule& rule : section.rules) {
        for (const Clause& clause : rule.clauses)
            if (clause.verb == Clause::Verb::say)
                add(clause.text,
                    clause.place.part(0, std::max<std::size_t>(clause.place.length, clause.text.size() + 8)));
        for (const Foe& foe : rule.foes)
            if (const std::size_t reach = foe.name.size() + 2; foe.place.offset >= reach)
                add(foe.name, Place{foe.place.file}.part(foe.place.offset - reach, foe.place.length + reach));
    }
    return all;
}

/// Such as "[epub, print]", above text that the other editions lack.
Node label_for(Editions editions) {
    std::vector<std::string> names;
    for (const Edition edition : all_editions)
        if (editions.has(edition)) names.emplace_back(name_of(edition));
    return {Paragraph{}, only({Code{cat('[', join(names, ", "), ']')}})};
}

bool has_closing(const Node& chapter) {
    const Div* last = chapter.children.empty() ? nullptr : chapter.children.back().as<Div>();
    return last != nullptr && last->attributes.has_class("the-end");
}

class CopyComposer {
  public:
    explicit CopyComposer(const Job& job) : job_(job), worded_(Worder::for_editor(job)) {}

    Nodes run() {
        const Settings& settings = job_.book.settings;
        Nodes front = only(paragraph_in("CopyNote", job_.wording.nodes("copy-note")));
        for (const auto& [style, text] : Pairs{{"CopyTitle", settings.title},
                                               {"Centred", settings.subtitle},
                                               {"Centred", join(settings.authors, ", ")}})
            if (!text.empty()) front.push_back(paragraph_in(style, only_text(text)));
        Nodes chapters = only({Div{}, std::move(front)});
        each_passage(job_.book, [&](const Passage& passage, Target self) {
            section_ = self.kind == Target::Kind::section ? &job_.book.sections[self.index] : nullptr;
            chapters.push_back({Div{{bookmark_of(passage)}}, chapter(passage, self)});
        });
        return chapters;
    }

  private:
    Nodes chapter(const Passage& passage, Target self) {
        const Place end = end_of_heading(passage, job_.sources);
        const Place place = end.known() ? passage.place.through(end) : Place{};
        rule_words_ = section_ != nullptr ? words_in_rules(*section_, job_.sources) : std::vector<Text>{};
        Nodes title = inlines(worded_(passage.title));
        Nodes heading = section_ != nullptr ? only({Numeral{label_of(job_, self.index)}}) : std::exchange(title, {});
        Nodes out;
        if (!heading.empty()) {
            heading.insert(heading.begin(), {Anchor{bookmark_of(passage)}});
            out.push_back({Heading{1}, std::move(heading), place});
        }
        if (!title.empty()) out.push_back({Heading{2}, std::move(title), place});
        Nodes body = blocks(section_ != nullptr ? worded_(*section_) : worded_(passage.body), true);
        std::ranges::move(body, std::back_inserter(out));
        if (section_ != nullptr && section_->ending) out.push_back(closing());
        return out;
    }

    [[nodiscard]] Node closing() const {
        Nodes words = only(styled_text(Style::small_caps, closing_of(job_, *section_)));
        return {Div{{.classes = {"Centred", "the-end"}}}, only({Paragraph{}, std::move(words)})};
    }

    /// `placed` says whether its paragraphs can be blocks of the source.
    Nodes blocks(Nodes nodes, bool placed) {
        Nodes out;
        for (auto each = nodes.begin(); each != nodes.end();) {
            const auto block = std::find_if(each, nodes.end(), is_block<>);
            if (block != each)
                out.push_back({Paragraph{}, inlines({std::move_iterator(each), std::move_iterator(block)})});
            if (block == nodes.end()) break;
            if (!placed) block->place = {};
            if (block->editions != Editions{}) out.push_back(label_for(block->editions));
            add_block(std::move(*block), placed, out);
            each = block + 1;
        }
        return out;
    }

    void add_block(Node node, bool placed, Nodes& out) {
        if (node.is<Paragraph>()) return add_paragraph(std::move(node), out);
        if (const auto* heading = node.as<Heading>()) {
            const int level = std::clamp(heading->level - job_.book.heading_level + 2, 3, deepest_heading);
            return out.push_back({Heading{level}, inlines(std::move(node.children)), node.place});
        }
        if (const auto* code = node.as<CodeBlock>()) {
            Nodes lines;
            for (const std::string_view line : split(trim(code->text), '\n'))
                lines.insert(lines.end(), {{Code{std::string(line)}}, {LineBreak{}}});
            lines.pop_back();
            return out.push_back({Paragraph{}, std::move(lines)});
        }
        if (node.is<SceneBreak>()) return out.push_back(paragraph_in("Centred", only_text("* * *")));
        if (const auto* riddle = node.as<RiddleBlock>())
            return out.push_back({Quote{}, blocks(riddle_text(section_->riddles[riddle->index]), false)});
        if (const auto* div = node.as<Div>()) {
            const Attributes attributes = div->attributes;
            placed = placed && !attributes.has_class("rule-lead");
            if (std::ranges::any_of(attributes.classes, [](const auto& name) {
                    return among(name, "rule-condition indent box letter verse stats");
                }))
                node.kind = Quote{};
            else
                node.kind = attributes.has_class("center") ? Div{{.classes = {"Centred"}}} : Div{};
        }
        if (node.is_one_of<Element, PageBreak>()) node.kind = Div{};
        node.children = blocks(std::move(node.children), placed && !node.is<Table>());
        if (node.is<Table>()) fill_spanned_rows(node);
        out.push_back(std::move(node));
    }

    void add_paragraph(Node node, Nodes& out) {
        const Node* figure = figure_of(node);
        Nodes caption;
        if (figure != nullptr && figure->as<Image>()->captioned)
            caption = std::exchange(node.children.back().children, {});
        Nodes text = inlines(std::move(node.children));
        bool in_html = false;
        walk(text, [&](const Node& each) {
            if (const auto* run = each.as<Text>(); run != nullptr && !run->origins.empty())
                in_html = in_html || (run->origins[0].in_html && job_.sources.text_at(node.place).starts_with('<'));
        });
        if (in_html) node.place = {};
        out.push_back(figure != nullptr ? paragraph_in("Figure", std::move(text), node.place)
                                        : Node{Paragraph{}, std::move(text), node.place});
        if (!caption.empty()) out.push_back(paragraph_in("Caption", inlines(std::move(caption)), node.place));
    }

    /// A cell that spans rows is followed by empty ones.
    static void fill_spanned_rows(Node& table) {
        std::vector<std::size_t> rows_left;
        for (Node& row : table.children) {
            std::size_t column = 0;
            for (Node& cell : std::exchange(row.children, {})) {
                if (!cell.is<Cell>()) continue;
                for (; column < rows_left.size() && rows_left[column] > 0; --rows_left[column++])
                    row.children.push_back({Cell{}});
                rows_left.resize(std::max(rows_left.size(), column + cell.as<Cell>()->columns));
                for (std::size_t i = 0; i < cell.as<Cell>()->columns; ++i)
                    rows_left[column++] = cell.as<Cell>()->rows - 1;
                row.children.push_back(std::move(cell));
            }
            for (; column < rows_left.size(); ++column) rows_left[column] -= rows_left[column] > 0 ? 1 : 0;
        }
    }

    [[nodiscard]] Nodes riddle_text(const Riddle& riddle) const {
        Nodes lines;
        for (const Answer& answer : riddle.answers) {
            std::vector<std::string> spellings;
            for (const Spelling& spelling : answer.spellings) spellings.push_back(spelling.text);
            Nodes line = only_text(join(spellings, " / ") + " → ");
            push_all(line, answer.reply ? worded_(answer.reply->inlines) : numeral_link(job_, answer.target));
            lines.push_back({Paragraph{}, std::move(line)});
        }
        for (std::size_t i = 0; i < riddle.hints.size(); ++i) {
            Nodes line = only_text(job_.wording.fill("hint-number", {{"number", cat(i + 1)}}) + ": ");
            push_all(line, worded_(riddle.hints[i].inlines));
            lines.push_back({Paragraph{}, std::move(line)});
        }
        return lines;
    }

    Nodes inlines(Nodes nodes) {
        Nodes out;
        for (Node& node : nodes) {
            if (node.is<Note>()) {
                add_note(std::move(node), out);
                continue;
            }
            if (auto* text = node.as<Text>()) find_rule_words(*text);
            node.children = inlines(as_inlines(std::move(node.children)));
            const auto* link = node.as<Link>();
            if (node.is<Element>() || (link != nullptr && link->target.kind != Target::Kind::section))
                push_all(out, std::move(node.children));
            else if (!node.is<Anchor>())
                out.push_back(std::move(node));
        }
        return out;
    }

    /// Word has no note within a note. One that is called twice is given once, so that it is corrected once.
    void add_note(Node note, Nodes& out) {
        if (!note.children.empty() && !notes_.insert(note.children[0].place).second)
            return out.push_back(styled_text(Style::superscript, "†"));
        if (in_note_) {
            push(out, text_node(" ("));
            push_all(out, inlines(as_inlines(std::move(note.children))));
            return push(out, text_node(")"));
        }
        in_note_ = true;
        out.push_back({Note{}, blocks(std::move(note.children), true)});
        in_note_ = false;
    }

    /// Gives their origins to the author's words within a worded rule. They may have gained a capital, and lost a stop.
    void find_rule_words(Text& text) {
        for (std::size_t from = 0; !rule_words_.empty();) {
            const Text& words = rule_words_.front();
            std::size_t first = 0;
            next_code_point(words.text, first);
            const std::size_t size = std::max(words.text.find_last_not_of(".:") + 1, first);
            const std::string capital = upper_case(words.text.substr(0, first));
            const std::size_t at = std::min(text.text.find(words.text.substr(0, size), from),
                                            text.text.find(capital + words.text.substr(first, size - first), from));
            if (at == npos || capital.size() != first) return;
            from = at + (text.text.compare(at, words.text.size(), words.text) == 0 ? words.text.size() : size);
            if (!text.part(at, from - at).origins.empty()) continue;
            Text whole = text.part(0, at);
            whole.append({text.text.substr(at, from - at), words.part(0, from - at).origins});
            whole.append(text.part(from));
            text = std::move(whole);
            rule_words_.erase(rule_words_.begin());
        }
    }

    const Job& job_;
    Worder worded_;
    const Section* section_ = nullptr;
    std::vector<Text> rule_words_; // that are yet to be found
    std::set<Place> notes_;
    bool in_note_ = false;
};

} // namespace

Nodes editors_copy(const Job& job) { return CopyComposer(job).run(); }

Nodes with_closings_of(const Nodes& earlier, Nodes copy) {
    for (std::size_t i = 0; i < std::min(earlier.size(), copy.size()); ++i)
        if (has_closing(earlier[i]) && has_closing(copy[i])) copy[i].children.back() = earlier[i].children.back();
    return copy;
}

std::string bookmark_of(const Passage& passage) {
    return cat(collate::chapter_bookmark, hex(sha256(passage.first_name()).substr(0, 8)));
}

} // namespace tabook
