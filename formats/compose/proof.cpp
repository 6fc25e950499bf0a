#include "formats/compose/proof.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/worder.hpp"

namespace tabook {
namespace {

Nodes named_link(const Job& job, std::size_t section) {
    Nodes nodes = numeral_link(job, section);
    push(nodes, text_node(cat(" (", job.book.sections[section].name, ')')));
    return nodes;
}

} // namespace

ProofText::ProofText(const Job& job, Edition edition) : job_(job), ways_in_(reversed(graph_of(job.book, edition))) {}

Nodes ProofText::preamble(const Passage& passage, Target self) const {
    Nodes paragraphs;
    if (self.kind == Target::Kind::section) {
        Nodes list;
        for (const std::size_t from : ways_in_[self.index]) push_spaced(list, named_link(job_, from), ", ");
        Nodes line{styled_text(Style::strong, passage.name), text_node(cat(" · ", job_.wording.text("proof"), " · "))};
        push_all(line, job_.wording.nodes(!list.empty()                   ? "proof-from"
                                          : self.index == job_.book.start ? "start-at"
                                                                          : "proof-unreached",
                                          {{"sections", list}, {"number", numeral(job_, self.index)}}));
        paragraphs.push_back({Paragraph{}, std::move(line), passage.place});
    }
    for (const Place place : passage.comments) {
        std::string_view comment = job_.sources[place.file].text().substr(place.offset, place.length).substr(4);
        if (comment.ends_with("-->")) comment.remove_suffix(3);
        paragraphs.push_back({Paragraph{}, only(styled_text(Style::emphasis, std::string(trim(comment)))), place});
    }
    return paragraphs.empty() ? Nodes{} : only(div_of("proof", std::move(paragraphs)));
}

Node answer_key(const Job& job, const Riddle& riddle) {
    const Worder worded(job, Edition::site);
    const auto quoted = [&](const Nodes& inlines) {
        Nodes nodes = only_text(job.wording.quotes()[0]);
        push_all(nodes, worded(inlines));
        push(nodes, text_node(job.wording.quotes()[1]));
        return nodes;
    };
    Nodes paragraphs;
    for (const Answer& answer : riddle.answers) {
        std::vector<std::string> spellings;
        for (const Spelling& spelling : answer.spellings) spellings.push_back(spelling.text);
        Nodes line{styled_text(Style::strong, join(spellings, " | ")), text_node(" → ")};
        push_all(line, answer.reply ? quoted(answer.reply->inlines) : named_link(job, answer.target));
        paragraphs.push_back({Paragraph{}, std::move(line), answer.target_place});
    }
    for (const Remark& hint : riddle.hints)
        paragraphs.push_back({Paragraph{}, only({Styled{Style::emphasis}, worded(hint.inlines)}), riddle.place});
    return div_of("proof", std::move(paragraphs));
}

} // namespace tabook
