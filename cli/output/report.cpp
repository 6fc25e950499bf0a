#include "cli/output/report.hpp"

#include "cli/platform/system.hpp"
#include "filter/base/saved.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <nlohmann/json.hpp>
#include <unicode/uchar.h>

#include <array>
#include <cstdlib>

namespace tabook {
namespace {

using Json = nlohmann::ordered_json;

bool wants_colour() {
    const char* refusal = std::getenv("NO_COLOR");
    return is_terminal(stderr) && (refusal == nullptr || *refusal == '\0');
}

std::string painted(std::string_view text, std::string_view style, bool colour) {
    return colour ? cat("\033[", style, 'm', text, "\033[0m") : std::string(text);
}

std::string_view style_of(Severity severity) {
    constexpr std::array styles{"1;36", "1;33", "1;31"};
    return styles.at(static_cast<std::size_t>(severity));
}

/// The columns that text takes on a terminal.
std::size_t width_of(std::string_view text) {
    std::size_t width = 0;
    for (const char32_t c : code_points(text)) {
        const int form = u_getIntPropertyValue(static_cast<UChar32>(c), UCHAR_EAST_ASIAN_WIDTH);
        width += is_mark(c) ? 0 : form == U_EA_WIDE || form == U_EA_FULLWIDTH ? 2 : 1;
    }
    return width;
}

/// The source line with a caret under the place. A long line is cut to what lies about it.
std::string excerpt(const Position& at, Place place, std::string_view style, bool colour) {
    constexpr std::size_t reach = 72;
    const auto whole = [](std::string_view text) {
        return replace_all(replace_all(printable(text), "\uFFFD", ""), "\t", " ");
    };
    const std::string before =
        at.before.size() > reach ? "…" + whole(at.before.substr(at.before.size() - reach / 2)) : whole(at.before);
    const std::string after = whole(at.after.substr(0, reach)) + (at.after.size() > reach ? "…" : "");
    if (trim(before + after).empty()) return {};
    const std::size_t span =
        std::max<std::size_t>(width_of(whole(at.after.substr(0, std::min<std::size_t>(place.length, reach)))), 1);
    const std::string number = cat("  ", at.line);
    return cat(number, " | ", before, after, '\n', std::string(number.size(), ' '), " | ",
               std::string(width_of(before), ' '), painted('^' + std::string(span - 1, '~'), style, colour), '\n');
}

std::string entry(const Sources& sources, Place place, Severity severity, const std::string& message, bool colour) {
    const std::string text =
        cat(painted(cat(name_of(severity), ':'), style_of(severity), colour), ' ', printable(message), '\n');
    if (!place.known()) return painted("tabook: ", "1", colour) + text;
    const Source& source = sources[place.file];
    if (!source.has_lines()) return cat(painted("tabook: ", "1", colour), text, "  ", source.text(), '\n');
    const Position at = source.position(place.offset);
    return cat(painted(cat(printable(source.name()), ':', at.line, ':', at.column, ": "), "1", colour), text,
               excerpt(at, place, style_of(severity), colour));
}

Json json_place(const Sources& sources, Place place) {
    if (!place.known()) return {{"file", nullptr}, {"line", nullptr}, {"column", nullptr}};
    const Position at = sources[place.file].position(place.offset);
    return {{"file", sources[place.file].name()}, {"line", at.line}, {"column", at.column}};
}

Json json_fix(const Sources& sources, const Fix& fix) {
    Json edits = Json::array();
    for (const Replacement& each : fix.edit) {
        const Position end = sources[each.place.file].position(each.place.end());
        edits.push_back(json_place(sources, each.place));
        edits.back().update({{"end-line", end.line}, {"end-column", end.column}, {"text", each.text}});
    }
    return {{"title", fix.title}, {"sure", fix.sure}, {"edits", std::move(edits)}};
}

Json json_facts(const Report::Facts& facts) {
    Json object = Json::object();
    for (const auto& fact : facts) std::visit([&](const auto& value) { object[fact.first] = value; }, fact.second);
    return object;
}

std::string format_diagnostics(const std::vector<Diagnostic>& diagnostics, const Sources& sources, bool colour) {
    std::string out;
    for (const Diagnostic& each : diagnostics) {
        out += entry(sources, each.place, severity_of(each.problem),
                     cat(each.message, " [", code_of(each.problem), ']'), colour);
        if (each.other.known()) out += entry(sources, each.other, Severity::note, each.other_message, colour);
        if (!each.hint.empty()) append(out, "  ", painted("hint:", "1", colour), ' ', printable(each.hint), '\n');
    }
    return out;
}

} // namespace

bool Report::blocked() const {
    return diagnostics_.has_errors() || (strict && diagnostics_.count(Severity::warning) > 0);
}

void Report::say(const std::string& line) { append(lines_, printable(line), '\n'); }

void Report::wrote(const fs::path& path, std::string_view format, const std::string& detail) {
    outputs_.emplace_back(format, path.string());
    if (path != "-") say(cat("wrote ", path.string(), " (", detail, ")"));
}

void Report::changed(const fs::path& path) {
    outputs_.emplace_back("source", path.string());
    say("changed " + path.string());
}

void Report::summarise(const Summary& summary, bool asked_for) {
    summary_asked_for_ = asked_for;
    summary_ = cat("start: ", printable(summary.start), "; ", count_of(summary.sections, "section"), ", ",
                   count_of(summary.words, "word"), ", ", count_of(summary.links, "link"), ", ",
                   count_of(summary.riddles, "riddle"), ", ", count_of(summary.endings, "ending"));
    facts_["summary"] = {{"start", summary.start}, {"sections", summary.sections}, {"words", summary.words},
                         {"links", summary.links}, {"riddles", summary.riddles},   {"endings", summary.endings}};
}

std::string Report::as_json() const {
    Json document{{"format", 1},
                  {"status", static_cast<int>(status())},
                  {"diagnostics", Json::array()},
                  {"outputs", Json::array()}};
    for (const Diagnostic& each : diagnostics_.sorted()) {
        Json item = json_place(sources_, each.place);
        item.update({{"severity", name_of(severity_of(each.problem))},
                     {"code", code_of(each.problem)},
                     {"message", each.message},
                     {"hint", each.hint}});
        if (each.other.known()) (item["related"] = json_place(sources_, each.other))["message"] = each.other_message;
        if (each.fix) item["fix"] = json_fix(sources_, *each.fix);
        document["diagnostics"].push_back(std::move(item));
    }
    for (const auto& [format, path] : outputs_) document["outputs"].push_back({{"format", format}, {"path", path}});
    for (const auto& [group, facts] : facts_) document[group] = json_facts(facts);
    for (const auto& [group, lists] : rows_)
        for (const auto& [key, rows] : lists) {
            Json& list = document[group][key] = Json::array();
            for (const Facts& row : rows) list.push_back(json_facts(row));
        }
    if (dry_run) document["dry-run"] = true;
    if (!failure_.empty()) document["failure"] = failure_;
    return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

ExitStatus Report::status() const { return !failure_.empty() ? failed : blocked() ? book_has_errors : built; }

std::string Report::failure_text(bool colour) const {
    return failure_.empty() ? ""
                            : entry(sources_, {}, Severity::error, replace_all(failure_, "\n", "\n  hint: "), colour);
}

std::string Report::text(bool colour) const {
    return format_diagnostics(diagnostics_.sorted(), sources_, colour) + lines_ + failure_text(colour);
}

std::string Report::text_of(Severity severity) const {
    std::vector<Diagnostic> some = diagnostics_.sorted();
    std::erase_if(some, [&](const Diagnostic& each) { return severity_of(each.problem) != severity; });
    return format_diagnostics(some, sources_, false) + (severity == Severity::error ? failure_text(false) : "");
}

ExitStatus Report::finish() const {
    write_stream(stderr, json ? as_json() : text(wants_colour()));
    if (json) return status();
    std::string closing = failure_.empty() ? summary_ : "";
    for (const Severity severity : {Severity::error, Severity::warning})
        if (const std::size_t count = diagnostics_.count(severity); count > 0 && !closing.empty())
            append(closing, "; ", count_of(count, name_of(severity)));
    if (!closing.empty()) write_stream(summary_asked_for_ ? stdout : stderr, closing + '\n');
    return status();
}

} // namespace tabook
