#include "filter/resolve/outline.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/draft/attributes.hpp"
#include "filter/model/heading_names.hpp"
#include "filter/model/turn_phrases.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <set>
#include <unordered_map>

namespace tabook::draft {
namespace {

bool is_forced_matter(const Node& heading) { return heading.as<Heading>()->attributes.has_class("unnumbered"); }

bool names_a_section(const Node& heading) {
    if (is_forced_matter(heading)) return false;
    const std::string text = name_in(heading.children);
    return !heading.as<Heading>()->attributes.id.empty() || is_bare_name(text) || is_pin(text);
}

/// How often each anchor is linked to.
std::unordered_map<std::string, std::size_t> count_links(const std::vector<Nodes>& files) {
    std::unordered_map<std::string, std::size_t> links;
    for (const Nodes& file : files)
        walk(file, [&](const Node& node) {
            std::string name;
            if (const auto* link = node.as<Link>(); link != nullptr && contains(link->url, "#"))
                name = percent_decode(link->url.substr(link->url.find('#') + 1));
            if (node.is<Brackets>()) name = name_in(node.children);
            if (!name.empty()) ++links[github_anchor(name.substr(contains(name, "->") ? name.rfind("->") + 2 : 0))];
        });
    return links;
}

bool is_anchor_tag(const Node& node) {
    const auto* html = node.as<RawHtml>();
    return html != nullptr && (html->text.starts_with("<a ") || html->text == "</a>");
}

/// The names that HTML anchors among these inlines give.
std::vector<std::string> anchors_in(const Nodes& inlines) {
    std::vector<std::string> names;
    for (const Node& node : inlines)
        if (const auto* html = node.as<RawHtml>(); html != nullptr && html->text.starts_with("<a "))
            if (const auto parts = split(html->text, '"'); parts.size() > 2) names.push_back(github_anchor(parts[1]));
    return names;
}

struct Scheme {
    int level = 1;
    bool plain = false; // every heading of that level is a section

    [[nodiscard]] bool begins_section(const Node& node) const {
        const auto* heading = node.as<Heading>();
        return heading != nullptr && heading->level == level &&
               (plain ? !is_forced_matter(node) : names_a_section(node));
    }
};

Scheme find_scheme(const std::vector<Nodes>& files, int given_level, bool folder) {
    std::vector<const Node*> headings;
    std::array<std::size_t, deepest_heading + 1> used{};
    std::array<std::size_t, deepest_heading + 1> qualified{};
    for (const Nodes& file : files)
        for (const Node& node : file)
            if (const auto* heading = node.as<Heading>()) {
                headings.push_back(&node);
                ++used.at(static_cast<std::size_t>(heading->level));
                qualified.at(static_cast<std::size_t>(heading->level)) += names_a_section(node) ? 1 : 0;
            }
    // The highest level that has so many headings, or 0.
    const auto highest = [&](const auto& counts, std::size_t least) {
        if (given_level != 0) return given_level;
        for (std::size_t level = 1; level < counts.size(); ++level)
            if (counts[level] >= least) return static_cast<int>(level);
        return 0;
    };
    const int named = highest(qualified, 1);
    const int repeated = highest(used, 2);
    const Scheme by_names{std::max(named, 1)};
    // In a folder, files with one such heading each are sections already.
    const auto is_repeated = [&](const Node& node) {
        return node.is<Heading>() && node.as<Heading>()->level == repeated;
    };
    if (folder &&
        std::ranges::none_of(files, [&](const Nodes& file) { return std::ranges::count_if(file, is_repeated) > 1; }))
        return by_names;
    if (repeated == 0 || qualified.at(static_cast<std::size_t>(repeated)) > 0) return by_names;

    // One link to "How to play" must not outweigh the links between named sections further down.
    auto links = count_links(files);
    std::size_t to_titles = 0;
    std::size_t to_names = 0;
    for (const Node* node : headings) {
        const Heading& heading = *node->as<Heading>();
        const std::size_t count =
            links[github_anchor(heading.attributes.id.empty() ? name_in(node->children) : heading.attributes.id)];
        if (heading.level == repeated) {
            to_titles += count;
            for (const std::string& anchor : anchors_in(node->children)) to_titles += links[anchor];
        }
        if (heading.level == named && names_a_section(*node)) to_names += count;
    }
    return to_titles > to_names ? Scheme{repeated, true} : by_names;
}

/// A book whose every section is headed "12." or "Section 12", or is named by a number, keeps those numbers.
void guess_pins(Outline& outline) {
    std::vector<Section>& sections = outline.book.sections;
    std::vector<int> numbers;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        const int headed = number_in_heading(plain_text(outline.sections[i].title));
        const std::string& first_name = sections[i].first_name();
        const std::string_view name = std::string_view(first_name).substr(first_name.rfind('/') + 1);
        numbers.push_back(sections[i].pin != 0 ? sections[i].pin
                          : headed != 0        ? headed
                          : is_pin(name)       ? number_in_heading(name)
                                               : 0);
        const bool falls = i > 0 && sections[i].part > 0 && numbers[i] < numbers[i - 1];
        if (numbers[i] == 0 || sections[i].last || falls ||
            find_value(sections[i].attributes.pairs, "number") != nullptr)
            return;
    }
    if (std::set(numbers.begin(), numbers.end()).size() < numbers.size()) return;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        sections[i].pin_is_guessed = sections[i].pin == 0;
        sections[i].pin = numbers[i];
        if (number_in_heading(plain_text(outline.sections[i].title)) != 0) outline.sections[i].title.clear();
    }
}

class Outliner {
  public:
    Outliner(Scheme scheme, Outline& outline, Diagnostics& diagnostics)
        : scheme_(scheme), outline_(outline), book_(outline.book), diagnostics_(diagnostics) {}

    void add(Node block) {
        const auto* heading = block.as<Heading>();
        if (scheme_.begins_section(block)) return begin_section(std::move(block));
        if (heading != nullptr && heading->level <= scheme_.level) return begin_matter(std::move(block));
        if (open_ == nullptr) {
            book_.matter.emplace_back();
            open_ = &outline_.matter.emplace_back();
        }
        if (block.is<Div>()) check_div(block);
        open_->body.push_back(std::move(block));
    }

    void add_file(Nodes blocks, const std::string& name) {
        Node heading{Heading{}, {}, blocks[0].place.part(0, 1)};
        if (const auto first = std::ranges::find_if(blocks, &Node::is<Heading>); first != blocks.end()) {
            heading = std::move(*first);
            blocks.erase(first);
        }
        heading.as<Heading>()->attributes.id = name;
        begin_section(std::move(heading));
        book_.sections.back().whole_file = true;
        book_.sections.back().name_place = {};
        open_->body = std::move(blocks);
    }

  private:
    void begin(Passage& passage, PassageText& text, Node heading) {
        passage.attributes = std::move(heading.as<Heading>()->attributes);
        passage.name = passage.attributes.id;
        passage.name_place = passage.attributes.place_of("#").value;
        passage.place = heading.place;
        if (const std::string* was = find_value(passage.attributes.pairs, "was"))
            passage.was = was->substr(was->starts_with('#') ? 1 : 0);
        if (passage.name.empty()) {
            passage.name = github_anchor(plain_text(heading.children));
            if (passage.name.empty()) passage.name = "section";
            if (const int earlier = anchors_[passage.name]++; earlier > 0) append(passage.name, '-', earlier);
        }
        text.title = std::move(heading.children);
        open_ = &text;
    }

    void begin_matter(Node heading) {
        Matter& matter = book_.matter.emplace_back();
        matter.level = heading.as<Heading>()->level;
        matter.before = book_.sections.size();
        matter.editions = heading.editions;
        begin(matter, outline_.matter.emplace_back(), std::move(heading));
        after_matter_ = !book_.sections.empty();
    }

    void begin_section(Node heading) {
        if (book_.sections.size() == limits::sections)
            refuse_size(heading.place, cat("the book has more than ", count_of(limits::sections, "section")),
                        "split it into several books");
        const std::string text = name_in(heading.children);
        if (after_matter_) ++part_;
        after_matter_ = false;
        Section& section = book_.sections.emplace_back();
        section.part = part_;
        if (heading.editions != Editions{})
            diagnostics_.add(Problem::unknown_attribute, heading.place,
                             "a section is in every edition, whatever its class",
                             "put its text, or the choices that lead to it, in a div such as ::: only-site");
        begin(section, outline_.sections.emplace_back(), std::move(heading));
        const bool title_is_name = section.attributes.id.empty() && !scheme_.plain;
        if (title_is_name) {
            section.name = text;
            section.name_place = place_of_text(open_->title);
        }
        if (is_pin(text)) pin(section, text);
        if (is_pin(text) || title_is_name) std::erase_if(open_->title, std::not_fn(is_anchor_tag));
        read_attributes(section);
    }

    void pin(Section& section, const std::string& text) {
        const auto number = parse_integer(text);
        if (text == "last")
            section.last = true;
        else if (number && *number >= 1 && *number <= limits::section_number)
            section.pin = static_cast<int>(*number);
        else if (is_pin(text))
            refuse_size(section.place, cat("a section cannot have the number ", quote(text)),
                        cat("give a number from 1 to ", limits::section_number));
        else
            diagnostics_.add(Problem::bad_pin, section.place, cat("a section cannot have the number ", quote(text)),
                             cat("give a number from 1 to ", limits::section_number,
                                 ", number=last, or one such as number=hall+20"));
    }

    void read_attributes(Section& section) {
        // Says whether the word is, or is near, a known one.
        const auto check_spelling = [&](const std::string& word, std::string_view known, std::string_view sign) {
            const auto meant = suggest_among(known).nearest(word);
            const Place written = section.attributes.place_of(cat(sign, word)).whole.part(sign.size(), word.size());
            if (meant && *meant != word)
                diagnostics_
                    .add(Problem::unknown_attribute, section.place,
                         cat("the attribute ", quote(cat(sign, word)), " means nothing"),
                         cat("did you mean ", sign, *meant, "?"))
                    .fix = respelling(written, word, meant);
            return meant.has_value();
        };
        if (section.attributes.has_class("victory")) section.fate = Section::Fate::victory;
        if (section.attributes.has_class("death")) section.fate = Section::Fate::death;
        section.ending = section.attributes.has_class("ending") || section.fate != Section::Fate::plain;
        // A sealed site leaves an entry in the open, and a book outside any series may have this class for its looks.
        section.entry = section.attributes.has_class("entry") && (!book_.predecessors.empty() || !book_.settings.seal);
        book_.marks_endings = book_.marks_endings || section.ending;
        for (const std::string& name : section.attributes.classes) check_spelling(name, "ending victory", ".");
        for (const auto& [key, value] : section.attributes.pairs) {
            if (!check_spelling(key, "number apart from needs was", ""))
                note_ignored("the attribute " + quote(key), section.place, diagnostics_);
            if (key == "number" && !is_relative_pin(value)) pin(section, value);
        }
    }

    void check_div(const Node& div) {
        for (const Node& node : div.children) {
            if (node.is<Div>()) check_div(node);
            if (!scheme_.begins_section(node)) continue;
            diagnostics_
                .add(Problem::section_in_div, node.place, "a section cannot begin inside a div",
                     "close the div with ::: above this heading; a div holds text within one section")
                .point_to(div.place, "the div opens here");
            return;
        }
    }

    Scheme scheme_;
    Outline& outline_;
    Book& book_;
    Diagnostics& diagnostics_;
    PassageText* open_ = nullptr;
    std::unordered_map<std::string, int> anchors_;
    std::size_t part_ = 0;
    bool after_matter_ = false;
};

} // namespace

Outline outline(Settings settings, std::vector<Nodes> files, const ReadOptions& options, Diagnostics& diagnostics) {
    Outline made{{std::move(settings)}};
    Book& book = made.book;
    book.predecessors = options.predecessors;
    book.from_folder = !options.file_names.empty();
    const Scheme scheme = find_scheme(files, book.settings.heading_level, book.from_folder);
    book.heading_level = scheme.level;
    Outliner outliner(scheme, made, diagnostics);
    for (std::size_t i = 0; i < files.size(); ++i) {
        Nodes blocks = std::move(files[i]);
        const bool matter = blocks.empty() || (blocks[0].is<Heading>() && is_forced_matter(blocks[0]));
        if (book.from_folder && !matter &&
            std::ranges::none_of(blocks, [&](const Node& block) { return scheme.begins_section(block); }))
            outliner.add_file(std::move(blocks), options.file_names[i]);
        else
            for (Node& block : blocks) outliner.add(std::move(block));
    }
    if (!options.from_pandoc) guess_pins(made);
    return made;
}

} // namespace tabook::draft
