#include "formats/map/map.hpp"

#include "filter/base/text.hpp"
#include "filter/checks/story.hpp"
#include "filter/model/graph.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/compose/proof.hpp"
#include "formats/html/render.hpp"
#include "formats/images/convert.hpp"
#include "formats/map/facts.hpp"

#include <nlohmann/json.hpp>

#include <array>

namespace tabook {
namespace {

/// `text` within a DOT string, where Graphviz would also read entities.
std::string escaped(std::string_view text) {
    return replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "&", "&amp;");
}

} // namespace

std::string map_dot(const Job& job, const Danger& danger) {
    const Book& book = job.book;
    const std::vector<bool> reachable = reachable_sections(book);
    // Untangling a large map fully would take Graphviz minutes.
    const std::string_view effort = book.sections.size() > 150 ? " nslimit=8 nslimit1=8 mclimit=0.4" : "";
    std::string dot =
        cat("digraph \"", escaped(book.settings.title), "\" {\n  graph [nodesep=0.2 ranksep=0.35", effort, "]\n",
            "  node [shape=box style=\"rounded,filled\" fillcolor=white fontname=\"sans-serif\" fontsize=11 "
            "margin=\"0.08,0.04\" height=0.3]\n",
            "  edge [color=\"#777777\" arrowsize=0.6]\n");
    for (std::size_t i = 0; i < book.sections.size(); ++i) {
        std::string label = cat(job.numbers[i], "\\n", escaped(book.sections[i].name));
        std::string looks;
        for (const Role& role : roles_of(book, i, reachable[i]))
            if (role.holds) {
                append(label, "\\n(", role.word, ')');
                append(looks, " style=filled ", role.dot);
            }
        if (danger.at(i) > 0) {
            append(label, "\\n", danger_label(danger.at(i)));
            append(looks, " fillcolor=\"", danger_colour(danger.at(i)), '"');
        }
        append(dot, "  ", job.numbers[i], " [id=\"node-", job.numbers[i], "\" label=\"", label, '"', looks, "]\n");
    }
    const auto best = danger.best_steps();
    const Graph graph = graph_with(book, best);
    for (std::size_t from = 0; from < graph.size(); ++from)
        for (const std::size_t to : graph[from]) {
            const Ways ways = ways_between(book.sections[from], to);
            append(dot, "  ", job.numbers[from], " -> ", job.numbers[to], " [id=\"edge-", job.numbers[from], '-',
                   job.numbers[to], '"',
                   ways.answer   ? R"( style=dashed penwidth=1.6 color="#a06a00")"
                   : ways.secret ? " style=dotted penwidth=1.6"
                                 : "",
                   best.contains({from, to}) ? R"( color="#17752f" penwidth=4)" : "",
                   ways.label.empty() ? "" : cat(" fontsize=9 label=\"", escaped(ways.label), '"'), "]\n");
        }
    return dot + "}\n";
}

std::string map_json(const Job& job, const Danger& danger) {
    using Json = nlohmann::ordered_json;
    const Book& book = job.book;
    const std::vector<bool> reachable = reachable_sections(book);
    const auto line_of = [&](Place place) { return job.sources[place.file].position(place.offset).line; };
    constexpr std::array kinds{"link", "riddle", "secret", "rule"};
    Json sections = Json::array();
    Json links = Json::array();
    for (std::size_t i = 0; i < book.sections.size(); ++i) {
        const Section& section = book.sections[i];
        Json entry{{"name", section.name},
                   {"number", job.numbers[i]},
                   {"title", plain_text(section.title)},
                   {"part", section.part + 1},
                   {"file", job.sources[section.place.file].name()},
                   {"line", line_of(section.place)},
                   {"words", count_words(section.body)}};
        for (const Role& role : roles_of(book, i, reachable[i])) entry[replace_all(role.word, " ", "-")] = role.holds;
        if (section.fate != Section::Fate::plain)
            entry["fate"] = section.fate == Section::Fate::victory ? "victory" : "death";
        if (!danger.deaths.empty()) entry["danger"] = danger.at(i);
        sections.push_back(std::move(entry));
        for (const Choice& choice : section.choices) {
            Json editions = Json::array();
            for (const Edition edition : all_editions)
                if (choice.editions.has(edition)) editions.push_back(name_of(edition));
            links.push_back({{"from", section.name},
                             {"to", book.sections[choice.target].name},
                             {"kind", kinds.at(static_cast<std::size_t>(choice.way))},
                             {"line", line_of(choice.place)},
                             {"editions", std::move(editions)}});
            if (const std::string rule = rule_of(section, choice); !rule.empty()) links.back()["rule"] = rule;
        }
    }
    Json map{{"format", 1},
             {"title", book.settings.title},
             {"start", book.sections[book.start].name},
             {"sections", std::move(sections)},
             {"links", std::move(links)}};
    const auto names = [&](const std::vector<std::size_t>& indexes) {
        Json list = Json::array();
        for (const std::size_t index : indexes) list.push_back(book.sections[index].name);
        return list;
    };
    if (!danger.best_way.empty()) map["best-way"] = names(danger.best_way);
    for (const Mentions& each : mentions_in(book))
        map["sheet"].push_back({{"name", book.game->variable(each.variable).key},
                                {"kind", each.kind},
                                {"gained", names(each.gained.sections)},
                                {"lost", names(each.lost.sections)},
                                {"asked", names(each.asked.sections)}});
    return map.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string map_html(const Job& job, const Danger& danger) {
    const Book& book = job.book;
    HtmlStyle style;
    style.top_heading = 2;
    style.href = [&](const Target& target) {
        return target.kind == Target::Kind::section ? '#' + id_of(target, job.numbers) : "";
    };
    style.image = [&](std::size_t asset) { return data_url(for_screens(book.assets[asset], job.diagnostics)); };
    style.riddle = [&](std::size_t section, std::size_t index) {
        return html_of(only(answer_key(job, book.sections[section].riddles[index])), {Target::Kind::section, section},
                       job, style);
    };

    const Worder worded = Worder::for_author(job);
    std::vector<Values> chapters;
    for (const std::size_t index : reading_order(job.numbers)) {
        const Section& section = book.sections[index];
        Chapter chapter{
            .self = {Target::Kind::section, index}, .title = worded(section.title), .body = worded(section)};
        Values& values = chapters.emplace_back(chapter_values(std::move(chapter), job, style));
        values.insert(values.end(), {{"name", section.name},
                                     {"node", cat(job.numbers[index])},
                                     {"place", job.sources.file_and_line(section.place)}});
    }
    const auto line_of = [&](const char* kind, const char* heading, const Whereabouts& where) {
        std::vector<std::size_t> sections = where.sections;
        std::ranges::sort(sections, {}, [&](std::size_t index) { return job.numbers[index]; });
        std::string numbers;
        for (const std::size_t index : sections) append(numbers, ' ', job.numbers[index]);
        return Values{{"kind", std::string(kind)},
                      {"heading", std::string(heading)},
                      {"numbers", numbers},
                      {"elsewhere", join(where.elsewhere, ", ")}};
    };
    std::vector<Values> things;
    for (const Mentions& each : mentions_in(book))
        things.push_back(
            {{"key", book.game->variable(each.variable).key},
             {"lines", std::vector{line_of("gained", "Gained", each.gained), line_of("lost", "Lost", each.lost),
                                   line_of("asked", "Asked for", each.asked)}}});
    return Renderer(job.theme, book_values(job))(
        "map/map.html", {{"svg", map_svg(job, danger)},
                         {"has-best-way", !danger.best_way.empty()},
                         {"has-danger", !danger.deaths.empty()},
                         {"chapters", std::move(chapters)},
                         {"has-things", !things.empty()},
                         {"things", things},
                         {"start", cat(job.numbers[book.start])},
                         {"css", cat(Theme().file("html/book.css"), job.game_style(), job.theme.file("map/map.css"))},
                         {"script", std::string(job.theme.file("map/map.js"))}});
}

} // namespace tabook
