#include "filter/game/cut.hpp"

#include <algorithm>

namespace tabook {
namespace {

class Cutter {
  public:
    Cutter(Book& book, const std::vector<bool>& kept, std::size_t closing)
        : book_(book), kept_(kept), closing_(closing), moved_(kept.size()) {
        for (std::size_t i = 0; i < kept.size(); ++i)
            if (kept[i] || i == closing) left_.push_back(i);
        for (std::size_t i = 0; i < kept.size(); ++i) moved_[i] = left_before(kept[i] ? i : closing);
        for (std::size_t i = 0; i < book.crossings.size(); ++i) moved_.push_back(left_.size() + i);
    }

    std::vector<std::size_t> run(Nodes text) && {
        const Section& first_cut = book_.sections[closing_];
        book_.sections[closing_] = {{.name = "end-of-the-sample", .body = std::move(text), .place = first_cut.place},
                                    first_cut.part};
        book_.sections[closing_].ending = true;
        if (book_.game) cut_game(*book_.game);
        book_.sections = only_left(std::move(book_.sections));
        for (Section& section : book_.sections) redirect(section);
        cut_matter();
        book_.start = moved_[book_.start];
        return std::move(left_);
    }

  private:
    [[nodiscard]] std::size_t left_before(std::size_t section) const {
        return static_cast<std::size_t>(std::ranges::lower_bound(left_, section) - left_.begin());
    }

    template <class List> [[nodiscard]] List only_left(List all) const {
        List list;
        for (const std::size_t i : left_) list.push_back(std::move(all[i]));
        return list;
    }

    void redirect(Nodes& nodes) {
        walk(nodes, [&](Node& node) {
            auto* link = node.as<Link>();
            if (link == nullptr) return;
            Target& target = link->target;
            if (target.kind == Target::Kind::matter) linked_.push_back(target.index);
            if (target.kind == Target::Kind::section)
                target = {target.kind, moved_[target.index], kept_[target.index] ? target.anchor : 0};
        });
    }

    void redirect(Passage& passage) {
        redirect(passage.title);
        redirect(passage.body);
        for (Choice& choice : passage.choices) choice.target = moved_[choice.target];
    }

    void redirect(WrittenRule& rule) const {
        for (Clause& clause : rule.clauses)
            if (clause.names_section()) clause.target = moved_[clause.target];
    }

    void redirect(Section& section) {
        redirect(static_cast<Passage&>(section));
        section.tie.reset();
        std::erase_if(section.apart, [&](std::size_t other) { return !kept_[other]; });
        for (std::size_t& other : section.apart) other = moved_[other];
        for (SectionRule& rule : section.rules) redirect(rule);
        for (Riddle& riddle : section.riddles) {
            for (Remark& hint : riddle.hints) redirect(hint.inlines);
            for (Answer& answer : riddle.answers) {
                if (answer.reply) redirect(answer.reply->inlines);
                answer.target = moved_[answer.target];
            }
        }
    }

    void redirect(int& section) const {
        if (section != rules::none) section = static_cast<int>(rules::item(moved_, section));
    }

    void redirect(rules::Code& code) const {
        for (rules::Step& step : code)
            if (auto* leave = step.as<rules::Leave>()) redirect(leave->section);
    }

    void cut_game(Game& game) const {
        each_list(game, [&](WrittenRules& list) {
            for (WrittenRule& rule : list) redirect(rule);
        });
        for (NamedRule& rule : game.named)
            for (Argument& argument : rule.arguments)
                if (argument.section) argument.section = moved_[*argument.section];
        for (Notable& notable : game.notables) notable.section = moved_[notable.section];
        rules::Program& program = game.program;
        program.scenes[closing_] = {{rules::Step{rules::Stand{}}}, rules::Scene::End::plain};
        program.scenes = only_left(std::move(program.scenes));
        program.scenes.insert(program.scenes.end(), book_.crossings.size(),
                              rules::Scene(program.scenes[moved_[closing_]]));
        std::erase_if(program.entries, [&](int entry) { return !rules::item(kept_, entry); });
        for (int& entry : program.entries) redirect(entry);
        for (rules::Scene& scene : program.scenes) redirect(scene.code);
        for (rules::Use& use : program.uses) redirect(use.code);
        for (rules::Variable& variable : program.variables) redirect(variable.zero);
        for (int& start : program.other_starts) redirect(start);
        redirect(program.start);
    }

    /// The front matter stays, and whatever a link that stays leads to. The rest is in no edition.
    void cut_matter() {
        std::vector<bool> stays(book_.matter.size());
        for (std::size_t i = 0; i < stays.size(); ++i)
            if (book_.is_front(book_.matter[i]) || book_.matter[i].attributes.has_class("copyright"))
                linked_.push_back(i);
        while (!linked_.empty()) {
            const std::size_t index = linked_.back();
            linked_.pop_back();
            if (!stays[index]) redirect(book_.matter[index]);
            stays[index] = true;
        }
        for (std::size_t i = 0; i < stays.size(); ++i) {
            Matter& matter = book_.matter[i];
            if (!stays[i]) matter = {{}, matter.level, Editions::none(), matter.before};
            matter.before = left_before(matter.before);
        }
    }

    Book& book_;
    const std::vector<bool>& kept_;
    std::size_t closing_;
    std::vector<std::size_t> moved_; // by old index, of sections and then of the ways into other books
    std::vector<std::size_t> left_;
    std::vector<std::size_t> linked_; // matter
};

} // namespace

std::vector<std::size_t> cut_sections(Book& book, const std::vector<bool>& kept, std::size_t closing, Nodes text) {
    return Cutter(book, kept, closing).run(std::move(text));
}

} // namespace tabook
