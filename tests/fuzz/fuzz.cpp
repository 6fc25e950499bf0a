// The fuzz targets, for libFuzzer. TABOOK_FUZZ names one; tests/fuzz/run runs them.
// Bad input may be refused. Anything else that is thrown, and any output that is not well-formed, is a finding.
#include "cli/pandoc.hpp"
#include "cli/project.hpp"
#include "filter/decode.hpp"
#include "filter/read.hpp"
#include "filter/stats.hpp"
#include "filter/svg.hpp"
#include "filter/text.hpp"
#include "filter/twine/import.hpp"
#include "formats/epub/epub.hpp"
#include "formats/html/render.hpp"
#include "formats/locking.hpp"
#include "formats/map/map.hpp"
#include "formats/markdown/markdown.hpp"
#include "formats/numbering.hpp"
#include "formats/pdf/pdf.hpp"
#include "formats/print/print_html.hpp"
#include "formats/site/site.hpp"

#include <cstdlib>

using namespace tabook;

namespace {

using Input = std::string_view;

std::optional<Project> read(Input text, Report& report) {
    const Place whole = add_source(report.sources, "book.md", text, report.diagnostics);
    const std::vector<Assignment> flags{{"seal-rounds", {"1"}}};
    const Manuscript manuscript = read_settings(report.sources, {whole}, "book", flags, report.diagnostics);
    // Reading the wording would take most of each run.
    static const Wording english({}, report.diagnostics);
    const Settings& settings = manuscript.settings;
    const bool own_wording = settings.lang != "en" || !settings.phrases.empty() || !settings.alphabet.empty();
    Wording wording = own_wording ? Wording(settings, report.diagnostics) : english;
    Project project{read_book(manuscript, report.sources, wording.quotes(), {}, report.diagnostics),
                    std::move(wording)};
    auto numbers = number_sections(project.book, {}, report.diagnostics);
    if (report.blocked()) return std::nullopt;
    project.numbers = std::move(*numbers);
    return project;
}

void require_well_formed(const Job& job) {
    const HtmlStyle style{[](const Target&) { return "#"; }, [](std::size_t) { return "#"; }};
    for (Chapter& chapter : compose(job, Edition::epub))
        for (const auto& [key, value] : chapter_values(std::move(chapter), job, style))
            if (among(key, "heading body notes"))
                if (const auto fault = xml_fault(cat("<x>", std::get<std::string>(value), "</x>")))
                    throw std::logic_error(*fault);
}

void fragment(Input before, Input text, Input after, Report& report) {
    if (const auto project = read(cat(before, text, after), report)) require_well_formed(project->job(report));
}

void book(Input text, Report& report) {
    const auto project = read(text, report);
    if (!project) return;
    const Job job = project->job(report);
    require_well_formed(job);
    make_markdown(job);
    make_print_html(job);
    make_epub(job);
    make_site(job);
    map_json(job);
    story_stats(job.book);
}

void pdf(Input text, Report& report) {
    if (const auto project = read(text, report)) make_pdf(project->job(report));
}

void lock(Input text, Report& report) {
    const auto project = read("# a\n# b\n# 3\n# c {number=last}\n# Two\n# d\n# e {number=7}\n# f\n", report);
    const auto parsed = parse_lock(report.sources, add_source(report.sources, "book.lock", text, report.diagnostics),
                                   report.diagnostics);
    const auto numbers =
        parsed ? number_sections(project->book, locked_numbers(project->book, *parsed), report.diagnostics)
               : std::nullopt;
    if (!numbers) return;
    report_changes(project->book, *parsed, *numbers, report.diagnostics);
    if (std::set(numbers->begin(), numbers->end()).size() != numbers->size())
        throw std::logic_error("a number is used twice");
}

void twine(Input text, Report& report) {
    const Place whole = add_source(report.sources, "story", text, report.diagnostics);
    const std::string markdown =
        story_markdown(read_story(report.sources, whole, "", report.diagnostics), ".", report.diagnostics);
    Report imported;
    read(markdown, imported);
}

const std::map<Input, void (*)(Input, Report&)> targets{
    {"attributes", [](Input text, Report& report) { fragment("# a\n# T {", text, "}\n", report); }},
    {"divs", [](Input text, Report& report) { fragment("# a\n::: ", text, "\n:::\n# b\n", report); }},
    {"riddles", [](Input text, Report& report) { fragment("# a\n```riddle\n", text, "\n```\n# b\n# c\n", report); }},
    {"settings", [](Input text, Report& report) { fragment("---\n", text, "\n---\n# a\n\"[b]\"\n# b\n", report); }},
    {"lock", lock},
    {"twine", twine},
    {"pandoc", [](Input text, Report& report) { filter_pandoc(text, "latex", report); }},
    {"book", book},
    {"pdf", pdf},
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const auto target = targets.at(std::getenv("TABOOK_FUZZ"));
    Report report;
    try {
        target({data, size}, report);
    } catch (const Refusal& refusal) {
        report.diagnostics.add(refusal.diagnostic);
    } catch (const Failure& failure) {
        if (Input(failure.what()).starts_with("Cairo")) throw;
    }
    static_cast<void>(report.text(true));
    return 0;
}
