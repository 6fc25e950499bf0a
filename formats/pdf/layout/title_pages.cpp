#include "formats/pdf/layout/title_pages.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/pdf/layout/headings.hpp"

#include <algorithm>

namespace tabook {

Strips TitlePages::half_title(const Column& column) const {
    Flow flow(compositor_);
    flow.add({.height = 0.25 * column.height});
    flow.add_text(
        only_text(settings_.title),
        column.scaled(1.4).aligned(title_alignment(settings_)).in({.role = FontRole::heading, .small_caps = true}),
        settings_.place_of("title"));
    return std::move(flow).finish();
}

Strips TitlePages::title(const Column& body) const {
    const Column column = body.aligned(title_alignment(settings_));
    const bool barred = column.alignment != Alignment::centre;
    Flow flow(compositor_);
    const auto line = [&](const std::string& words, const char* setting, const Column& type, double space) {
        flow.skip(space * column.leading);
        if (!words.empty()) flow.add_text(only_text(words), type, settings_.place_of(setting));
    };
    flow.add({.height = 0.2 * column.height});
    Column large = column.scaled(std::min(barred ? 3.6 : 2.6, column.width / column.em() / (barred ? 8 : 11)))
                       .in({.role = FontRole::heading});
    const double longest =
        measure_paragraph(compositor_, only_text(settings_.title), large, settings_.place_of("title")).least;
    if (longest > 0.9 * large.width) large = large.scaled(std::max(0.9 * large.width / longest, 0.5));
    large.leading = 1.15 * large.em();
    flow.add_text(only_text(settings_.title), large, settings_.place_of("title"), {.role = "H", .level = 1});
    line(settings_.subtitle, "subtitle", column.scaled(1.25).in({.italic = true}), 0.6);
    const double space = std::min(5 * column.leading, column.height / 6);
    if (barred) {
        Strip bar{.height = space};
        bar.add_rule({column.x, space / 2 - 2, column.width, 4});
        flow.add(std::move(bar));
    } else if (settings_.look.ornament.empty()) {
        flow.add_rule(column, 4 * column.em(), space);
    } else {
        flow.skip(space / 2 - column.leading);
        flow.add_blocks(only({SceneBreak{}}), column);
        flow.skip(space / 2 - column.leading);
    }
    for (const std::string& author : settings_.authors)
        line(author, "author", column.scaled(1.25).in({.small_caps = true}), 0);
    for (const std::string& credit : credits_of(job_)) line(credit, "illustrator", column.in({.italic = true}), 0.5);
    // As far down as the page has room for.
    const double room = column.height - flow.height() - 2 * column.leading;
    line(settings_.publisher, "publisher", column.scaled(0.9).in({.small_caps = true}),
         std::clamp(room, 0.0, 0.3 * column.height) / column.leading);
    return std::move(flow).finish();
}

Strips TitlePages::imprint(const Nodes& blocks, const Column& column) const {
    Flow flow(compositor_);
    for (const Node& block : blocks) {
        flow.add_blocks({&block, 1}, column.scaled(0.85).aligned(title_alignment(settings_)));
        flow.end_paragraph(column.leading / 2);
    }
    Strips strips = std::move(flow).finish();
    if (!strips.empty())
        strips.insert(strips.begin(), {.height = std::max(0.0, column.height - stacked(strips).height - 1)});
    return strips;
}

Strips TitlePages::dedication(const Nodes& blocks, const Column& column) const {
    Flow flow(compositor_);
    flow.add({.height = 0.25 * column.height});
    flow.add_blocks(blocks, column.aligned(Alignment::centre).in({.italic = true}));
    return std::move(flow).finish();
}

Strips TitlePages::contents(const std::vector<std::pair<Listed, int>>& entries, const Column& column) const {
    Flow flow(compositor_);
    flow.add({.height = std::min(2 * column.leading, column.height / 12)});
    add_matter_heading(compositor_, job_.wording.nodes("contents"), {}, column, flow);
    const bool mirrored = compositor_.right_to_left();
    for (const auto& [entry, page] : entries) {
        const Column line = column.tagged(compositor_, {"P"});
        Column words = line.aligned(Alignment::start).for_looking_up();
        words.width *= 0.7;
        if (mirrored) words.x += line.width - words.width;
        Strip strip =
            stacked(set_paragraph(compositor_, only({Link{.target = entry.target}, only_text(entry.text)}), words, {}));
        const std::string number = job_.wording.fill("page-number", {{"number", cat(page)}});
        strip.overlay(
            set_paragraph(
                compositor_, only_text(number),
                line.aligned(mirrored ? Alignment::left : Alignment::right).in({.italic = true, .lining = true}), {})
                .front(),
            0, 0);
        flow.add(std::move(strip));
        flow.skip(column.leading / 2);
    }
    return std::move(flow).finish();
}

} // namespace tabook
