// The odds as a page: `odds_html` of odds.hpp.
#include "filter/base/text.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/odds/figures.hpp"
#include "formats/odds/odds.hpp"
#include "formats/odds/topics.hpp"

namespace tabook {
namespace {

// The plot's area, within the picture that odds.html draws.
constexpr double plot_width = 280;
constexpr double plot_height = 150;

std::vector<Values> texts(const std::vector<std::string>& list) {
    std::vector<Values> values;
    for (const std::string& text : list) values.push_back({{"text", text}});
    return values;
}

Values topic_values(const Topic& topic) {
    std::vector<Values> rows;
    for (const Topic::Row& row : topic.rows) rows.push_back({{"cells", texts(row)}});
    return {{"heading", topic.heading},
            {"sentences", texts(topic.sentences)},
            {"has-table", !topic.rows.empty()},
            {"columns", texts(topic.columns)},
            {"rows", std::move(rows)}};
}

Values plot_values(const Verdict& verdict, const Curve& curve) {
    constexpr std::size_t most_labels = 12;
    const double least = curve.chances.begin()->first;
    const double span = curve.chances.rbegin()->first - least;
    const std::size_t labelled = (curve.chances.size() + most_labels - 1) / most_labels;
    std::vector<Values> points;
    std::string line;
    for (const auto& [value, chance] : curve.chances) {
        const std::string x = decimal(plot_width * (value - least) / span, 1);
        const std::string y = decimal(plot_height * (1 - chance.low), 1);
        append(line, x, ',', y, ' ');
        points.push_back({{"x", x},
                          {"y", y},
                          {"value", cat(value)},
                          {"labelled", points.size() % labelled == 0},
                          {"most-y", chance.meet() ? "" : decimal(plot_height * (1 - chance.high), 1)},
                          {"chance", words_for(chance)}});
    }
    return {{"score", verdict.job.book.game->entry(curve.score).general_name()},
            {"line", line},
            {"points", std::move(points)}};
}

} // namespace

std::string odds_html(const Verdict& verdict) {
    const std::vector<Topic> topics = topics_of(verdict);
    std::vector<Values> sections;
    for (const Topic& topic : topics) {
        std::vector<Values> plots;
        if (&topic == topics.data())
            for (const Curve& curve : curves_of(verdict)) plots.push_back(plot_values(verdict, curve));
        sections.emplace_back(topic_values(topic)).emplace_back("plots", std::move(plots));
    }
    return Renderer(verdict.job.theme, book_values(verdict.job))("map/odds.html", {{"topics", std::move(sections)}});
}

} // namespace tabook
