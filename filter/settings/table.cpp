// The table of settings. A help text completes the sentence "NAME sets ...".
#include "filter/base/comments.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/settings/values.hpp"

#include <algorithm>
#include <array>
#include <climits>

namespace tabook {
namespace {

using namespace values;
using Value = std::string_view;
using enum Setting::Shape;

constexpr bool pandoc_too = true;
constexpr int most = limits::section_number;

template <std::string Settings::*member> void text(Settings& s, Value v) { s.*member = line(v); }
template <bool Settings::*member> void toggle(Settings& s, Value v) { s.*member = truth(v); }
template <std::string LookSettings::*member> void look_text(Settings& s, Value v) { s.look.*member = line(v); }
template <bool LookSettings::*member> void look_toggle(Settings& s, Value v) { s.look.*member = truth(v); }
template <std::optional<double> PageSettings::*member> void margin(Settings& s, Value v) {
    s.page.*member = length(v, 0, 7200);
}

std::vector<Setting> about_the_book() {
    return {
        {"title", "TEXT", "the title (default: the file's name)", text<&Settings::title>, one, pandoc_too},
        {"subtitle", "TEXT", "a line under the title", text<&Settings::subtitle>, one, pandoc_too},
        {"author", "NAME", "the author, or a list of them",
         [](Settings& s, Value v) {
             if (!v.empty()) s.authors.push_back(line(v));
         },
         list, pandoc_too},
        {"lang", "CODE", "the language of wording, quotation marks and hyphenation (default: en)",
         [](Settings& s, Value v) { s.lang = language(v); }, one, pandoc_too},
        {"date", "DATE", "the date of publication, best as 2031-05-17", text<&Settings::date>, one, pandoc_too},
        {"description", "TEXT", "the blurb, for stores, link previews and the back cover",
         [](Settings& s, Value v) { s.description = line(s.description_markdown = without_comments(v)); }, one,
         pandoc_too},
        {"publisher", "NAME", "the publisher", text<&Settings::publisher>, one, pandoc_too},
        {"rights", "TEXT", "the copyright notice",
         [](Settings& s, Value v) { s.rights = line(s.rights_markdown = without_comments(v)); }, one, pandoc_too},
        {"identifier", "ID",
         "the book's lasting identity, the same in all editions (default: made from title and author)",
         text<&Settings::identifier>, one, pandoc_too},
        {"cover", "FILE", "the cover image", text<&Settings::cover>, one, pandoc_too},
    };
}

std::vector<Setting> matter() {
    return {
        {"illustrator", "NAME", "who made the pictures", text<&Settings::illustrator>},
        {"translator", "NAME", "who translated the book", text<&Settings::translator>},
        {"isbn", "ISBN", "the paperback's ISBN, or a map with `print` and `epub`",
         [](Settings& s, Value v) {
             const std::size_t sign = v.find('=');
             const bool epub = sign != npos && choice(trim(v.substr(0, sign)), "print epub") == "epub";
             (epub ? s.epub_isbn : s.print_isbn) = isbn(v.substr(sign + 1));
         },
         map},
        {"half-title", "", "whether the PDF begins with a page of the title alone",
         look_toggle<&LookSettings::half_title>},
        {"contents", "", "whether the PDF has a page of contents", look_toggle<&LookSettings::contents>},
        {"page-links", "", "whether each link to matter prints its page in the PDF",
         look_toggle<&LookSettings::page_links>},
        {"draft", "TEXT", "a mark for every page of every edition, such as `Playtest 3`",
         [](Settings& s, Value v) {
             if (among(ascii_lower(v), "true false yes no")) throw BadValue("the words to mark each page with");
             s.draft = line(v);
         }},
        {"demo-until", "NAME", "the first section that a free sample leaves out, or a list of them",
         [](Settings& s, Value v) {
             for (const Value name : split(v, ',')) s.demo_until.push_back(line(trim(name)));
         },
         list},
    };
}

std::vector<Setting> translations() {
    return {
        {"translation-of", "FILE", "the original of which this book is a translation: its file, files or folder",
         [](Settings& s, Value v) {
             if (s.translation_of.empty()) s.translation_of = line(v);
         },
         list},
        {"translations", "FILE",
         "the translations that `tune` and `rename` serve too, each by its first file or its folder",
         [](Settings& s, Value v) { s.translations.push_back(line(v)); }, list},
    };
}

std::vector<Setting> look() {
    return {
        {"design", "classic|antique|modern", "a whole look, which the other settings change (default: classic)",
         [](Settings& s, Value v) { s.look.design = choice(v, "classic antique modern"); }},
        {"headingfont", "FONT", "the typeface of titles and headings, by name or file (default: `mainfont`)",
         look_text<&LookSettings::heading_font>},
        {"numberfont", "FONT", "the typeface of sections' numbers (default: `headingfont`)",
         look_text<&LookSettings::number_font>},
        {"numbersize", "LENGTH", "the size of sections' numbers (default: a quarter more than `fontsize`)",
         [](Settings& s, Value v) { s.look.number_size = length(v, 4, 144, "pt"); }},
        {"numberstyle", "plain|flanked|bar",
         "whether a section's number stands alone, between ornaments, or at the start of a line",
         [](Settings& s, Value v) { s.look.number_style = choice(v, "plain flanked bar"); }},
        {"figures", "lining|old-style", "the figures in the text, if the font has both",
         [](Settings& s, Value v) { s.look.figures = choice(v == "oldstyle" ? "old-style" : v, "lining old-style"); }},
        {"dropcaps", "", "whether each section begins with a large initial", look_toggle<&LookSettings::drop_caps>},
        {"ornament", "TEXT", "the signs, or the picture's file, that stand for a scene break",
         look_text<&LookSettings::ornament>},
        {"running-head", "TEXT", "the words above each page, with `{title}`, `{subtitle}` or `{author}`; or `none`",
         [](Settings& s, Value v) {
             if (contains(replace_all(replace_all(replace_all(v, "{title}", ""), "{subtitle}", ""), "{author}", ""),
                          "{"))
                 throw BadValue("text with nothing in braces but {title}, {subtitle} or {author}");
             s.look.running_head = v == "none" ? "" : line(v);
         }},
        {"fillers", "DIR", "a folder of small pictures for the gaps at the feet of pages",
         look_text<&LookSettings::fillers>},
    };
}

std::vector<Setting> printer() {
    return {
        {"printer", "kdp|lulu|ingram|drivethru",
         "the printer whose rules the PDF and the cover follow; it implies `press`",
         [](Settings& s, Value v) { s.printing.printer = choice(v, "kdp lulu ingram drivethru"); }},
        {"colour", "",
         "whether a press interior is in colour, or `standard` for KDP's cheaper ink (default: false with a `printer`)",
         [](Settings& s, Value v) {
             const std::string word = ascii_lower(v);
             if (!among(word, "true yes on false no off standard premium"))
                 throw BadValue("true, false, standard or premium");
             s.printing.colour = among(word, "standard premium") || truth(word);
             s.printing.standard_colour = word == "standard";
         }},
        {"paper", "white|cream", "the paper, whose thickness gives the spine (default: white)",
         [](Settings& s, Value v) { s.printing.cream = choice(v, "white cream") == "cream"; }},
        {"spine", "LENGTH", "the spine's width, as the printer gives it (default: by the pages and `paper`)",
         [](Settings& s, Value v) { s.printing.spine = length(v, 0, 720); }},
        {"back-cover", "FILE", "a picture for the back of the cover",
         [](Settings& s, Value v) { s.printing.back_cover = line(v); }},
        {"cover-colour", "COLOUR", "the colour of the spine and the back, such as `1d2b4a` (default: from `cover`)",
         [](Settings& s, Value v) { s.printing.cover_colour = colour(v); }},
        {"booklet", "", "whether the PDF has two pages a side, in the order for folding",
         [](Settings& s, Value v) { s.printing.booklet = truth(v); }},
    };
}

std::vector<Setting> numbers() {
    return {
        {"start", "NAME", "the first section (default: the one pinned to 1, else the first)", text<&Settings::start>},
        {"heading-level", "N", "the level of section headings (default: the highest that has one)",
         [](Settings& s, Value v) { s.heading_level = whole(v, 1, 6); }},
        {"stride", "N", "how far apart neighbours in the source land (default: 15, less in a small book)",
         [](Settings& s, Value v) { s.stride = whole(v, 1, most); }},
        {"shuffle", "stride|random|none", "how the numbers are dealt (default: stride)",
         [](Settings& s, Value v) { s.shuffle = choice(v, "stride random none"); }},
        {"seed", "N", "the seed of a random shuffle (default: 1)",
         [](Settings& s, Value v) { s.seed = whole(v, 0, INT_MAX); }},
        {"wrap-at", "N", "a highest number above the count of sections, which leaves holes",
         [](Settings& s, Value v) { s.wrap_at = whole(v, 1, most); }},
        {"lock", "FILE", "the lock file (default: the source's name with `.lock`)",
         [](Settings& s, Value v) {
             if (!v.ends_with(".lock")) throw BadValue("a file whose name ends in .lock");
             s.lock = v;
         }},
    };
}

std::vector<Setting> game() {
    return {
        {"sheet", "MAP", "the scores, items and rules of a dice gamebook; only in the front matter",
         [](Settings&, Value) { throw BadValue("a map in the front matter, with keys such as scores and items"); },
         map},
        {"dice", "DICE", "dice that the site offers in every section, such as 2d6, or a list of them",
         [](Settings& s, Value v) { s.dice.push_back(dice(v)); }, list},
        {"foot-dice", "DICE", "a throw that the PDF draws at the foot of each page of the story, such as 2d6",
         [](Settings& s, Value v) { s.foot_dice = few_dice(v); }},
        {"follows", "FILE", "the book of a series from which a hero may come, or a list of them",
         [](Settings& s, Value v) { s.follows.push_back(line(v)); }, list},
        {"carry", "NAME",
         "what that hero keeps: names on the sheet, kinds, `scores`, `talents`, `items` or `codewords` (default: all)",
         [](Settings& s, Value v) {
             for (const Value name : split(v, ',')) s.carry.push_back(line(trim(name)));
         },
         list},
    };
}

std::vector<Setting> wording() {
    return {
        {"titles", "", "whether sections show their titles (default: true)", toggle<&Settings::titles>},
        {"proof", "", "whether a numbered edition is a proof: in source order, with names, answers and comments",
         toggle<&Settings::proof>},
        {"link-format", "TEXT", "the wording of a choice on paper (default: `{label} (turn to {number})`)",
         [](Settings& s, Value v) {
             if (!contains(v, "{number}") || !contains(v, "{label}")) throw BadValue("text with {label} and {number}");
             s.link_format = line(v);
         }},
        {"alphabet", "LETTERS", "the letters that riddles count on paper (default: by `lang`)",
         [](Settings& s, Value v) { s.alphabet = alphabet(v); }},
        {"wording", "KEY=TEXT", "your own words for any of tabook's phrases; in the front matter, a map",
         [](Settings& s, Value v) {
             const std::size_t sign = v.find('=');
             if (sign == npos || trim(v.substr(sign + 1)).empty())
                 throw BadValue("a phrase's key and its text, as in the-end: Finis");
             s.phrases.emplace_back(trim(v.substr(0, sign)), line(trim(v.substr(sign + 1))));
         },
         map},
    };
}

std::vector<Setting> site_and_epub() {
    return {
        {"secret", "TEXT", "the key behind the site's page names, which is never published", text<&Settings::secret>},
        {"seal", "", "whether the pages behind riddles are encrypted; it needs `secret`", toggle<&Settings::seal>},
        {"seal-rounds", "N", "how slow each guess at a sealed riddle is (default: 600000)",
         [](Settings& s, Value v) { s.seal_rounds = whole(v, 1, 10'000'000); }},
        {"url", "ADDRESS", "where the site is published, which link previews need to show the cover",
         [](Settings& s, Value v) {
             if (!v.starts_with("https://") && !v.starts_with("http://"))
                 throw BadValue("an address that begins with https://");
             s.url = line(v);
         }},
        {"prefix", "NAME", "the beginning of the site's file names (default: `ta_`)",
         [](Settings& s, Value v) { s.prefix = file_name(v); }},
        {"entry-page", "NAME", "the site's first page (default: `index.html`)",
         [](Settings& s, Value v) {
             if (v == "404.html") throw BadValue("the name of a page of its own");
             s.entry_page = file_name(v, ".html");
         }},
        {"epub-profile", "standard|kindle", "the rules that the EPUB follows (default: standard)",
         [](Settings& s, Value v) { s.epub_profile = choice(v, "standard kindle"); }},
        {"css", "FILE", "a style sheet to add to the site, the EPUB and the printable HTML, or a list of them",
         [](Settings& s, Value v) { s.css.emplace_back(v); }, list, pandoc_too},
        {"theme", "DIR", "a folder of templates that replace the built-in ones", text<&Settings::theme>},
    };
}

std::vector<Setting> print() {
    return {
        {"papersize", "SIZE", "the page: a4, a5, letter, or any size such as 6x9in (default: a5)",
         [](Settings& s, Value v) { paper_size(s.page, v); }, one, pandoc_too},
        {"margin", "LENGTH", "all four margins (default: by the page size)", margin<&PageSettings::margin>},
        {"margin-top", "LENGTH", "the margin above the text", margin<&PageSettings::top>, one, pandoc_too},
        {"margin-bottom", "LENGTH", "the margin below the text", margin<&PageSettings::bottom>, one, pandoc_too},
        {"margin-inside", "LENGTH", "the margin at the spine", margin<&PageSettings::inside>},
        {"margin-outside", "LENGTH", "the margin at the fore-edge", margin<&PageSettings::outside>},
        {"geometry", "OPTIONS", "margins as Pandoc takes them, such as `margin=2cm`",
         [](Settings& s, Value v) { geometry(s.page, v); }, list, pandoc_too},
        {"mainfont", "FONT", "the typeface, by name or file (default: Gentium Book Plus)",
         [](Settings& s, Value v) { s.page.font = line(v); }, one, pandoc_too},
        {"monofont", "FONT", "the typeface of code (default: DejaVu Sans Mono)",
         [](Settings& s, Value v) { s.page.code_font = line(v); }, one, pandoc_too},
        {"fontsize", "LENGTH", "the size of the text (default: 10.5pt, or the design's)",
         [](Settings& s, Value v) { s.page.font_size = length(v, 4, 72, "pt"); }, one, pandoc_too},
        {"linestretch", "N", "the line spacing, as a multiple of the usual (default: 1)",
         [](Settings& s, Value v) { s.page.line_stretch = number(v, 0.7, 4); }, one, pandoc_too},
        {"columns", "1|2", "the columns of sections on a page (default: 1)",
         [](Settings& s, Value v) { s.page.columns = whole(v, 1, 2); }},
        {"section-pages", "", "whether each section begins a new page",
         [](Settings& s, Value v) { s.page.section_pages = truth(v); }},
        {"press", "", "whether the PDF is an interior for print on demand", toggle<&Settings::press>},
        {"bleed", "LENGTH", "the bleed of a press PDF, such as 0.125in (default: none, or the printer's)",
         [](Settings& s, Value v) { s.bleed = length(v, 0, 72, v == "0" ? "pt" : ""); }},
    };
}

std::vector<Setting> pangamebook() {
    return {
        {"gamebook-gap", "N", "`stride`, or below 1 `shuffle: random`",
         [](Settings& s, Value v) {
             if (const int gap = whole(v, -most, most); gap >= 1)
                 s.stride = gap;
             else if (s.shuffle != "none")
                 s.shuffle = "random";
         }},
        {"gamebook-header-level", "N", "`heading-level`",
         [](Settings& s, Value v) { s.heading_level = whole(v, 1, 6); }},
        {"gamebook-shuffle", "", "with false, `shuffle: none`",
         [](Settings& s, Value v) {
             if (!truth(v))
                 s.shuffle = "none";
             else if (s.shuffle == "none")
                 s.shuffle = "stride";
         }},
        {"gamebook-randomseed", "N", "`seed`",
         [](Settings& s, Value v) { s.seed = std::abs(whole(v, -INT_MAX, INT_MAX)); }},
        {"gamebook-numbers", "", "whether sections show numbers; with false they show their names",
         toggle<&Settings::numbers>},
        {"gamebook-pre-link", "TEXT", "text before each number in a link", text<&Settings::before_number>},
        {"gamebook-post-link", "TEXT", "text after each number in a link", text<&Settings::after_number>},
        {"gamebook-strong-links", "", "whether numbers in links are bold (default: true)",
         toggle<&Settings::strong_links>},
        {"gamebook-pagebreaks", "N", "how much a section wishes to begin a new page, from 1 to 4; 4 is `section-pages`",
         [](Settings& s, Value v) {
             const int strength = whole(v, 0, 4);
             s.page.section_pages = strength == 4;
             s.page.page_breaks = s.page.section_pages ? 0 : strength;
         }},
    };
}

constexpr std::array<std::pair<std::string_view, std::string_view>, 3> aliases{
    {{"cover-image", "cover"}, {"color", "colour"}, {"cover-color", "cover-colour"}}};

bool in_group_that(bool SettingGroup::*trait, std::string_view name) {
    return std::ranges::any_of(setting_groups(), [&](const SettingGroup& group) {
        return group.*trait && std::ranges::find(group.settings, name, &Setting::name) != group.settings.end();
    });
}

} // namespace

const std::vector<SettingGroup>& setting_groups() {
    static const std::vector<SettingGroup> groups{
        {"The book", about_the_book()},
        {.title = "Matter, drafts and samples", .settings = matter(), .lenient = true},
        {.title = "Numbers", .settings = numbers(), .in_filter = true},
        {.title = "The game", .settings = game(), .in_filter = true, .lenient = true},
        {.title = "Wording", .settings = wording(), .in_filter = true},
        {.title = "Translations", .settings = translations(), .lenient = true},
        {.title = "The look", .settings = look(), .lenient = true},
        {"Site and EPUB", site_and_epub()},
        {"Print", print()},
        {.title = "The printer and the cover", .settings = printer(), .lenient = true},
        {.title = "Pangamebook", .settings = pangamebook(), .in_filter = true}};
    return groups;
}

const Setting* find_setting(std::string_view name) {
    for (const auto& [alias, meant] : aliases)
        if (name == alias) name = meant;
    for (const SettingGroup& group : setting_groups())
        for (const Setting& setting : group.settings)
            if (setting.name == name) return &setting;
    return nullptr;
}

bool is_lenient(std::string_view name) { return in_group_that(&SettingGroup::lenient, name); }

bool concerns_filter(std::string_view name) {
    return among(name, "lang section-pages") || in_group_that(&SettingGroup::in_filter, name);
}

std::vector<std::string> setting_names() {
    std::vector<std::string> names;
    for (const SettingGroup& group : setting_groups())
        for (const Setting& setting : group.settings) names.emplace_back(setting.name);
    for (const auto& [alias, meant] : aliases) names.emplace_back(alias);
    return names;
}

} // namespace tabook
