#include "cli/commands/formats.hpp"

#include "cli/commands/copies.hpp"
#include "cli/output/spoilers.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "formats/epub/epub.hpp"
#include "formats/map/map.hpp"
#include "formats/markdown/markdown.hpp"
#include "formats/numbering/numbering.hpp"
#include "formats/odds/odds.hpp"
#include "formats/page/printers.hpp"
#include "formats/pdf/layout/tuning.hpp"
#include "formats/pdf/write/pdf.hpp"
#include "formats/print/print_html.hpp"
#include "formats/site/site.hpp"

#include <algorithm>

namespace tabook {
namespace {

Files one(std::string bytes) {
    Files files(1);
    files[0].bytes = std::move(bytes);
    return files;
}

void report_pages(const Job& job, const MeasuredBook& book, bool verbose, Report& report) {
    Score result = score(book, relations_of(job.book), job.numbers);
    constexpr int fewest_pages = 16; // below this, no numbering can part all that belongs apart
    const bool too_short = result.pages < fewest_pages;
    if (job.book.settings.press) result.pages = press_page_count(result.pages, job.book.settings);
    if (verbose) list_spoilers(job, job.numbers, result, [](const Relation&) { return ""; });
    const std::vector<bool> fixed = fixed_sections(deck_of(job.book), job.numbers);
    const bool settled = std::ranges::count(fixed, false) < 2 || !job.book.settings.demo_until.empty();
    report.say(describe(result) + (settled                   ? ""
                                   : result.spoilers.empty() ? "; `tabook tune` compares this with other numberings"
                                   : too_short
                                       ? "; once the book is longer, `tabook tune --write` can improve both"
                                       : "; `tabook tune --write` may improve both, and --verbose lists the spoilers"));
    report.record("print", facts_of(result));
}

Files pdf(const Job& job, const Options& options, Report& report) {
    Pdf made = make_pdf(job);
    if (!job.book.settings.proof) report_pages(job, made.measured, options.has("verbose"), report);
    return one(std::move(made.bytes));
}

Files cover(const Job& job, const Options& /*options*/, Report& report) {
    Cover made = make_cover(job);
    report.say(cat("the spine of ", made.pages, " pages is ", decimal(made.spine / inch, 3), "in (",
                   decimal(made.spine / inch * 25.4, 1), " mm)"));
    report.record("cover", {{"pages", made.pages}, {"spine-inches", made.spine / inch}});
    return one(std::move(made.bytes));
}

Files site(const Job& job, const Options& /*options*/, Report& /*report*/) { return make_site(job); }

template <std::string (*make)(const Job&)>
Files single(const Job& job, const Options& /*options*/, Report& /*report*/) {
    return one(make(job));
}

const std::vector<Format>& format_table() {
    using enum Format::Use;
    static const std::vector<Format> table{
        {"site", site, "-site", {}, in_all},
        {"site", single<make_site_zip>, ".zip", {".zip"}, by_name},
        {"epub", single<make_epub>, ".epub", {".epub"}, in_all},
        {"print", pdf, ".pdf", {".pdf"}, in_all},
        {"print", single<make_print_html>, ".html", {".html", ".htm"}, in_all},
        {"cover", cover, "-cover.pdf", {".pdf"}},
        {"markdown", single<make_markdown>, ".md", {".md", ".markdown"}, printed},
        {"docx", copy_for_editor, ".docx", {".docx"}},

        {"html", map_html, "-map.html", {".html"}},
        {"svg", map_svg, "-map.svg", {".svg"}},
        {"dot", map_dot, "-map.dot", {".dot", ".gv"}, printed},
        {"json", map_json, "-map.json", {".json"}, printed},

        {"text", odds_text, "-odds.txt", {".txt", ".text"}, printed},
        {"html", odds_html, "-odds.html", {".html"}},
        {"json", odds_json, "-odds.json", {".json"}, printed},
    };
    return table;
}

} // namespace

Verb Format::command() const {
    return std::holds_alternative<MakeEdition>(make) ? Verb::build
           : std::holds_alternative<MakeMap>(make)   ? Verb::graph
                                                     : Verb::solve;
}

bool Format::suits(const fs::path& output) const {
    const std::string lower = ascii_lower(output.string());
    return std::ranges::any_of(extensions, [&](std::string_view each) { return lower.ends_with(each); });
}

std::vector<const Format*> formats_of(Verb command) {
    std::vector<const Format*> own;
    for (const Format& format : format_table())
        if (format.command() == command) own.push_back(&format);
    return own;
}

std::vector<std::string> format_names(Verb command) {
    std::vector<std::string> names;
    for (const Format* format : formats_of(command))
        if (names.empty() || names.back() != format->name) names.emplace_back(format->name);
    if (command == Verb::build) names.emplace_back(all_formats);
    return names;
}

const Format* format_of_output(Verb command, const fs::path& output) {
    for (const Format* format : formats_of(command))
        if (format->suits(output)) return format;
    return nullptr;
}

const Format& chosen_format(const Options& options, std::string_view what) {
    const fs::path output = options.value("output");
    if (const Format* named = format_of_output(options.command, output); named != nullptr && !options.has("format"))
        return *named;
    const std::string name = options.has("format") ? options.value("format")
                                                   : replace_all(ascii_lower(output.extension().string()), ".", "");
    for (const Format* format : formats_of(options.command))
        if (format->name == name || (name.empty() && !options.has("format"))) return *format;
    const std::vector<std::string> names = format_names(options.command);
    throw Failure(cat(what, " has no format ", quote(name), '\n',
                      Suggester(names).hint(name, "its formats are " + in_words(names, "and"))));
}

fs::path output_for(const Format& format, const Options& options, const std::string& stem) {
    const std::string output = options.value("output");
    return !output.empty() ? output : format.use == Format::Use::printed ? "-" : cat(stem, format.ending);
}

} // namespace tabook
