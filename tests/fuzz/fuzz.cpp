// The fuzz targets, for libFuzzer. TABOOK_FUZZ names one; tests/fuzz/run runs them.
// Bad input may be refused. Anything else that is thrown, and any output that is not well-formed, is a finding.
#include "cli/output/report.hpp"
#include "filter/assets/svg.hpp"
#include "filter/base/decode.hpp"
#include "filter/base/text.hpp"
#include "filter/checks/stats.hpp"
#include "filter/read/read.hpp"
#include "formats/bytes/zip.hpp"
#include "formats/epub/epub.hpp"
#include "formats/html/render.hpp"
#include "formats/map/map.hpp"
#include "formats/markdown/markdown.hpp"
#include "formats/markdown/writer.hpp"
#include "formats/numbering/locking.hpp"
#include "formats/numbering/numbering.hpp"
#include "formats/pdf/write/pdf.hpp"
#include "formats/print/print_html.hpp"
#include "formats/project/project.hpp"
#include "formats/project/through_pandoc.hpp"
#include "formats/site/site.hpp"
#include "importers/twine/import.hpp"
#include "importers/typed/import.hpp"
#include "importers/typed/text.hpp"

#include <cstdlib>

using namespace tabook;

namespace {

using Input = std::string_view;

std::optional<Project> read(Input text, Workspace& workspace) {
    const Place whole = add_source(workspace.sources, "book.md", text, workspace.diagnostics);
    const std::vector<Assignment> flags{{"seal-rounds", {"1"}}};
    const Manuscript manuscript = read_settings(workspace.sources, {whole}, "book", flags, workspace.diagnostics);
    // Reading the wording would take most of each run.
    static const Wording english({}, workspace.diagnostics);
    const Settings& settings = manuscript.settings;
    const bool own_wording = settings.lang != "en" || !settings.phrases.empty() || !settings.alphabet.empty();
    Wording wording = own_wording ? Wording(settings, workspace.diagnostics) : english;
    Project project{read_book(manuscript, workspace.sources, {.quotes = wording.quotes()}, workspace.diagnostics),
                    std::move(wording)};
    auto numbers = number_sections(project.book, {}, workspace.diagnostics);
    if (workspace.diagnostics.has_errors()) return std::nullopt;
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

void fragment(Input before, Input text, Input after, Workspace& workspace) {
    if (const auto project = read(cat(before, text, after), workspace)) require_well_formed(project->job(workspace));
}

void book(Input text, Workspace& workspace) {
    const auto project = read(text, workspace);
    if (!project) return;
    const Job job = project->job(workspace);
    require_well_formed(job);
    make_markdown(job);
    make_print_html(job);
    make_epub(job);
    make_site(job);
    map_json(job);
    story_stats(job.book);
}

void pdf(Input text, Workspace& workspace) {
    if (const auto project = read(text, workspace)) make_pdf(project->job(workspace));
}

void lock(Input text, Workspace& workspace) {
    const auto project = read("# a\n# b\n# 3\n# c {number=last}\n# Two\n# d\n# e {number=7}\n# f\n", workspace);
    const auto parsed =
        parse_lock(workspace.sources, add_source(workspace.sources, "book.lock", text, workspace.diagnostics),
                   workspace.diagnostics);
    const auto numbers =
        parsed ? number_sections(project->book, locked_numbers(project->book, *parsed), workspace.diagnostics)
               : std::nullopt;
    if (!numbers) return;
    report_changes(project->book, *parsed, *numbers, workspace);
    if (std::set(numbers->begin(), numbers->end()).size() != numbers->size())
        throw std::logic_error("a number is used twice");
}

void read_back(const Imported& made) {
    Workspace workspace;
    read(cat("---\n", made.front_matter, "---\n", source_markdown(made.blocks)), workspace);
}

void twine(Input text, Workspace& workspace) {
    const Place whole = add_source(workspace.sources, "story", text, workspace.diagnostics);
    read_back(
        import_story(read_story(workspace.sources, {whole}, "", workspace.diagnostics), ".", workspace.diagnostics));
}

void typed(Input text, Workspace& workspace) {
    const Place whole = add_source(workspace.sources, "typed", text, workspace.diagnostics);
    read_back(import_typescript(read_plain_text(workspace.sources[whole.file].text()), true, workspace.diagnostics));
    read_back(import_typescript(read_typed_markdown(workspace.sources, whole, workspace.diagnostics), true,
                                workspace.diagnostics));
}

/// The same XML stands for every part, so that the fuzzer need not get past the zip.
void document(Input xml, Workspace& workspace) {
    Files parts;
    for (const std::string_view name : split_words(
             contains(xml, "office:") ? "content.xml styles.xml"
                                      : "word/document.xml word/styles.xml word/numbering.xml word/footnotes.xml"))
        parts.push_back({std::string(name), std::string(xml)});
    read_back(import_typescript(read_document(zip_files(parts), "file", "pictures", workspace.diagnostics), true,
                                workspace.diagnostics));
}

constexpr Input game = R"(---
sheet:
  scores: {a: {start: 1d6, max: start, zero: c}, g: {use: lose g}}
  items: [k]
  codewords: [w]
  rules: {t: let l = 2d6 < a}
  tables: {m: [[1, 2], [3, 4]]}
  fight: {foe: [s], round: [lose 1d6 foe.s]}
---
# a
)";

const std::map<Input, void (*)(Input, Workspace&)> targets{
    {"attributes", [](Input text, Workspace& workspace) { fragment("# a\n# T {", text, "}\n", workspace); }},
    {"divs", [](Input text, Workspace& workspace) { fragment("# a\n::: ", text, "\n:::\n# b\n", workspace); }},
    {"riddles",
     [](Input text, Workspace& workspace) { fragment("# a\n```riddle\n", text, "\n```\n# b\n# c\n", workspace); }},
    {"settings",
     [](Input text, Workspace& workspace) { fragment("---\n", text, "\n---\n# a\n\"[b]\"\n# b\n", workspace); }},
    {"rules", [](Input text, Workspace& workspace) { book(cat(game, text, "\n# b\n# c\n"), workspace); }},
    {"lock", lock},
    {"twine", twine},
    {"typed", typed},
    {"document", document},
    {"pandoc", [](Input text, Workspace& workspace) { filter_pandoc(text, "latex", workspace); }},
    {"book", book},
    {"pdf", pdf},
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const auto target = targets.at(std::getenv("TABOOK_FUZZ"));
    Workspace workspace;
    try {
        target({data, size}, workspace);
    } catch (const Refusal& refusal) {
        workspace.diagnostics.add(refusal.diagnostic);
    } catch (const Failure&) {
        return 0;
    }
    static_cast<void>(Report(workspace).text(true));
    return 0;
}
