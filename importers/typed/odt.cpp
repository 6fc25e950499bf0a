// LibreOffice's files: `read_odt` of package.hpp.
#include "filter/base/text.hpp"
#include "filter/settings/values.hpp"
#include "importers/runs.hpp"
#include "importers/typed/package.hpp"

#include <algorithm>

namespace tabook {
namespace {

double points_of(const std::string& length) try { return values::length(length, 0, 7200); } catch (const BadValue&) {
    return 0;
}

Xml of_level(Xml style, int level) {
    for (const Xml each : style.children())
        if (each.number("level", 0) == level) return each;
    return Xml();
}

class OdtReader {
  public:
    explicit OdtReader(Package& package) : package_(package) {}

    Typescript run() && {
        const Xml content = package_.xml("content.xml");
        const Xml common = package_.xml("styles.xml").child("styles");
        for (const Xml group : {content.child("automatic-styles"), common})
            for (const Xml style : group.children()) styles_.emplace(style["name"], style);
        styles_.erase("");
        outline_ = common.child("outline-style");
        read_blocks(content.child("body").child("text"), script_.blocks);
        script_.about.set("title", package_.xml("meta.xml").find("title").text());
        return std::move(script_);
    }

  private:
    /// The style and those that it is based on, the nearest first.
    [[nodiscard]] std::vector<Xml> lineage(std::string name) const {
        constexpr std::size_t deepest = 20; // styles may be based on one another
        std::vector<Xml> all;
        while (all.size() < deepest && styles_.contains(name))
            name = all.emplace_back(styles_.at(name))["parent-style-name"];
        return all;
    }

    [[nodiscard]] Emphasis with_style(Emphasis emphasis, const std::string& name) const {
        const std::vector<Xml> styles = lineage(name);
        for (auto each = styles.rbegin(); each != styles.rend(); ++each) {
            const Xml look = each->child("text-properties");
            const auto set = [&](Style style, const char* property, bool on) {
                if (!look[property].empty()) emphasis = on ? emphasis | bit_of(style) : emphasis & ~bit_of(style);
            };
            for (const auto& [property, style] : {std::pair("font-style", Style::emphasis),
                                                  {"font-weight", Style::strong},
                                                  {"font-variant", Style::small_caps},
                                                  {"text-underline-style", Style::underline},
                                                  {"text-line-through-style", Style::strike}})
                set(style, property, !among(look[property], "normal none 400"));
            const std::string height = look["text-position"];
            const bool lowered = height.starts_with("sub") || height.starts_with('-');
            set(Style::subscript, "text-position", lowered);
            set(Style::superscript, "text-position", !lowered && !height.starts_with('0'));
        }
        return emphasis;
    }

    Nodes blocks_in(Xml parent) {
        TypedBlocks blocks;
        read_blocks(parent, blocks);
        return with_lists(std::move(blocks));
    }

    void read_blocks(Xml parent, TypedBlocks& out, const std::string& list_style = {}, int level = 0) {
        for (const Xml each : parent.children()) {
            if (each.name() == "p" || each.name() == "h") {
                read_paragraph(each, out);
            } else if (each.name() == "list") {
                read_list(each, out, each["style-name"].empty() ? list_style : each["style-name"], level);
            } else if (each.name() == "table") {
                Nodes rows;
                read_rows(each, rows);
                out.push_back({table_of(std::move(rows))});
            } else if (each.name() == "frame") {
                Runs runs;
                read_frame(each, runs, out);
                out.push_back({{Paragraph{}, inlines_of(std::move(runs))}});
            } else if (each.name() == "table-of-content") {
                out.push_back({{Paragraph{}, only(comment_node(each.child("index-body").text()))}});
            } else if (!among(each.name(), "tracked-changes forms")) {
                read_blocks(each, out, list_style, level);
            }
        }
    }

    void read_list(Xml list, TypedBlocks& out, const std::string& style, int level) {
        const Xml format = of_level(styles_.contains(style) ? styles_.at(style) : outline_, level + 1);
        int& count = counts_[cat(style, ' ', level)];
        if (list["continue-numbering"] != "true" && list["continue-list"].empty())
            count = format.number("start-value", 1) - 1;
        for (const Xml item : list.children()) {
            const std::size_t first = out.size();
            read_blocks(item, out, style, level + 1);
            if (item.name() != "list-item" || first == out.size() ||
                (out[first].mark && !out[first].node.is<Heading>()))
                continue;
            count = item.number("start-value", count + 1);
            out[first].mark = {level, format["num-format"].empty() ? 0 : count};
        }
    }

    void read_rows(Xml parent, Nodes& rows) {
        for (const Xml row : parent.children()) {
            if (row.name() != "table-row") {
                read_rows(row, rows);
                continue;
            }
            Node& made = rows.emplace_back(Node{Row{}});
            for (const Xml cell : row.children())
                if (cell.name() == "table-cell")
                    made.children.push_back({cell_across(cell.number("number-columns-spanned", 1)), blocks_in(cell)});
        }
    }

    void read_paragraph(Xml paragraph, TypedBlocks& out) {
        std::string style;
        for (const Xml each : lineage(paragraph["style-name"]))
            if (const std::string name = ascii_lower(each["name"]);
                style.empty() && among(name, "title subtitle author quotations"))
                style = name;
        const bool heading = paragraph.name() == "h";
        Runs runs;
        TypedBlocks after;
        read_inlines(paragraph, heading ? 0 : with_style(0, paragraph["style-name"]), {}, runs, after);
        Nodes inlines = inlines_of(std::move(runs));
        const int level = std::clamp(paragraph.number("outline-level", 1), 1, deepest_heading);
        const Xml format = of_level(outline_, level);
        if (style == "quotations")
            out.push_back({{Quote{}, only({Paragraph{}, std::move(inlines)})}});
        else if (!style.empty() && out.empty() && !script_.about.has(style))
            script_.about.set(style, plain_text(inlines));
        else if (!heading)
            out.push_back({{Paragraph{}, std::move(inlines)}});
        else if (format["num-format"].empty() || paragraph["is-list-header"] == "true")
            out.push_back({{Heading{level}, std::move(inlines)}});
        else
            out.push_back({{Heading{level}, std::move(inlines)},
                           ListMark{level - 1, format.number("start-value", 1) + counts_[cat(level)]++}});
        std::ranges::move(after, std::back_inserter(out));
    }

    void read_inlines(Xml parent, Emphasis emphasis, const std::string& link, Runs& runs, TypedBlocks& after) {
        for (const Xml each : parent.children()) {
            const std::string_view name = each.name();
            if (name.empty() || name == "s" || name == "tab")
                runs.push_back({text_node(name.empty() ? each.text() : " "),
                                link.empty() ? emphasis : emphasis & ~bit_of(Style::underline), link});
            else if (name == "line-break")
                runs.push_back({{LineBreak{}}});
            else if (among(name, "bookmark bookmark-start reference-mark reference-mark-start"))
                runs.push_back({{Anchor{each["name"]}}});
            else if (name == "note")
                runs.push_back({{Note{}, blocks_in(each.child("note-body"))}});
            else if (name == "annotation")
                runs.push_back({comment_node(words_of_comment(each))});
            else if (name == "frame" || name == "custom-shape")
                read_frame(each, runs, after);
            else
                read_wrapper(each, emphasis, link, runs, after);
        }
    }

    void read_wrapper(Xml wrapper, Emphasis emphasis, const std::string& link, Runs& runs, TypedBlocks& after) {
        const std::string target = wrapper.name() == "a"              ? wrapper["href"]
                                   : wrapper.name().ends_with("-ref") ? '#' + wrapper["ref-name"]
                                                                      : link;
        if (wrapper.name() == "sequence") runs.push_back({{Anchor{wrapper["ref-name"]}}});
        if (wrapper.name() != "number")
            read_inlines(wrapper, with_style(emphasis, wrapper["style-name"]), target, runs, after);
    }

    static std::string words_of_comment(Xml annotation) {
        std::string words;
        for (const Xml each : annotation.children())
            if (each.name() == "p" || each.name() == "list") append(words, each.text(), ' ');
        return words;
    }

    void read_frame(Xml frame, Runs& runs, TypedBlocks& after) {
        const std::string description = (frame.child("desc") ? frame.child("desc") : frame.child("title")).text();
        if (const Xml image = frame.child("image"))
            return runs.push_back(
                {package_.picture(image["href"], description, points_of(frame["width"]), script_.about)});
        if (frame.find("p")) return read_blocks(frame, after);
        runs.push_back({package_.leave_out("a drawn shape or a chart")});
    }

    Package& package_;
    Typescript script_;
    std::map<std::string, Xml> styles_;
    Xml outline_; // the numbering of headings
    std::map<std::string, int> counts_;
};

} // namespace

Typescript read_odt(Package& package) { return OdtReader(package).run(); }

} // namespace tabook
