#include "formats/compose/game_text.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/tables.hpp"
#include "formats/compose/worder.hpp"

namespace tabook {
namespace {

using Form = SectionRule::Form;

/// The site's script finds a rule by this.
Pairs marked(const char* name, std::size_t index) { return {{"class", name}, {"data-rule", cat(index)}}; }

/// The blocks of a div that is only there for its rule.
Nodes contents(Nodes inner) {
    auto* div = inner.size() == 1 ? inner[0].as<Div>() : nullptr;
    if (div != nullptr && std::erase(div->attributes.classes, "fight") > 0)
        std::erase(div->attributes.classes, "together");
    if (div == nullptr || !div->attributes.classes.empty() || !div->attributes.pairs.empty()) return inner;
    return std::move(inner[0].children);
}

} // namespace

RuleWords unlinked_words(const Job& job) {
    return {*job.book.game, job.wording, [&job](std::size_t section) { return numeral(job, section); }};
}

GameText::GameText(const Job& job, Edition edition, bool sources)
    : job_(job), game_(*job.book.game), edition_(edition), sources_(sources),
      words_(game_, job.wording, [&job](std::size_t section) { return numeral_link(job, section); }),
      unlinked_(unlinked_words(job)) {}

Nodes GameText::rule(const SectionRule& rule, std::size_t index, Nodes inner) const {
    const Node source{Code{cat('{', rule.source, '}')}};
    if (rule.form == Form::fight) {
        Nodes blocks = only(stat_block(rule));
        if (rule.together && rule.foes.size() > 1)
            blocks.push_back(
                {Paragraph{}, only(styled_text(Style::emphasis, job_.wording.text("rule-together"))), rule.place});
        push_all(blocks, contents(std::move(inner)));
        return only(block("rule-fight", index, std::move(blocks)));
    }
    if (rule.form == Form::block) {
        Nodes line = only({Styled{Style::emphasis}, words_.lead(rule).value_or(Nodes{})});
        if (sources_) line.insert(line.end(), {text_node(" "), source});
        Nodes blocks = only(div_of("rule-lead", only({Paragraph{}, std::move(line), rule.place})));
        // The site leaves out the line that says who reads a text, but this one says more.
        if (rule.has(Clause::Verb::choose)) blocks[0].as<Div>()->attributes.classes.emplace_back("rule-choose");
        push_all(blocks, contents(std::move(inner)));
        return only(block("rule-condition", index, std::move(blocks)));
    }
    if (rule.ware != rules::none) return market_cell(rule, index);
    if (rule.form == Form::alone) inner = sentence(rule);
    if (rule.form == Form::choice && inner.size() == 1 && inner[0].is<Link>())
        inner = choice(rule, index, std::move(inner[0]));
    else if (edition_ == Edition::site)
        inner = only({Element{"span", marked("rule", index)}, std::move(inner), rule.place});
    if (sources_ && !rule.clauses.empty()) inner.insert(inner.end(), {text_node(" "), source});
    return inner;
}

Nodes GameText::sentence(const SectionRule& rule) const {
    Nodes words = words_.sentence(rule).value_or(Nodes{});
    push_all(words, unlinked_.facts_of_gains(rule));
    return words;
}

Nodes GameText::market_cell(const SectionRule& rule, std::size_t index) const {
    if (rule.form == Form::price) {
        const Clause& money = rule.clauses[rule.clauses[1].variable == rule.ware ? 2 : 1];
        const std::string price = cat(money.amount.value, no_break_space, words_.name(money.variable, money.amount));
        if (edition_ == Edition::site) return only({Element{"span", marked("price", index)}, only_text(price)});
        return only_text(replace_all(price, " ", no_break_space)); // or a ware's long words would squeeze it
    }
    Nodes cell = only_text(words_.name(rule.ware, rules::number(1)));
    const std::string particulars = words_.particulars(rule.ware);
    const std::string facts = plain_text(unlinked_.facts_of_gains({{{Clause::Verb::gain, rule.ware}}}));
    if (particulars.empty() && facts.empty()) return cell;
    const std::string more =
        particulars.empty() ? "–" : job_.wording.fill("rule-link", {{"label", ""}, {"terms", particulars}});
    cell.insert(cell.end(), {edition_ == Edition::site ? Node{LineBreak{}} : text_node(" "),
                             styled_text(Style::small, std::string(trim(cat(more, ' ', trim(facts)))))});
    return cell;
}

Nodes GameText::choice(const SectionRule& rule, std::size_t index, Node link) const {
    Link& kind = *link.as<Link>();
    if (edition_ == Edition::site) kind.attributes.emplace_back("data-rule", cat(index));
    if (!has_terms(rule) || kind.form != Link::Form::labelled) return only(std::move(link));
    if (edition_ != Edition::site || kind.crossing) {
        link.children =
            job_.wording.nodes("rule-link", {{"label", std::move(link.children)},
                                             {"terms", unlinked_.terms(rule, kind.target.index).value_or(Nodes{})}});
    } else if (Nodes terms = words_.terms(rule, std::nullopt).value_or(Nodes{}); !terms.empty()) {
        link.children.push_back({Element{"span", {{"class", "terms"}}},
                                 job_.wording.nodes("rule-link", {{"label", {}}, {"terms", std::move(terms)}})});
    }
    return only(std::move(link));
}

Node GameText::stat_block(const SectionRule& rule) const {
    std::vector<Nodes> heads(1);
    for (const int score : game_.program.variables_of(rules::Variable::Kind::foe))
        heads.push_back(only_text(game_.entry(score).general_name()));
    Table table{std::vector(heads.size(), Align::centre), false};
    table.columns[0] = Align::none;
    Nodes rows = only(table_row(std::move(heads), true));
    for (const Foe& foe : rule.foes) {
        std::vector<Nodes> cells{only({Styled{Style::small_caps}, only_text(foe.name, foe.place)})};
        for (const int score : foe.scores) cells.push_back(only_text(cat(score)));
        rows.push_back(table_row(std::move(cells)));
    }
    return {std::move(table), std::move(rows), rule.place};
}

Node GameText::block(const char* name, std::size_t index, Nodes blocks) const {
    if (edition_ == Edition::site) return {Element{"div", marked(name, index), true}, std::move(blocks)};
    return div_of(name, std::move(blocks));
}

} // namespace tabook
