// What paper and e-readers say about riddles: the sum to do, the marks, and the rules, hints and solutions.
#pragma once

#include "formats/compose/chapter.hpp"
#include "formats/compose/paper_riddles.hpp"

namespace tabook {

class RiddleText {
  public:
    RiddleText(const Job& job, Edition edition);

    /// What stands in the place of a section's riddle.
    [[nodiscard]] Node block(std::size_t section) const;
    [[nodiscard]] Nodes marks(std::size_t section) const;
    /// Each adds its chapters only if the book needs them.
    void add_rules(std::vector<Chapter>& chapters) const;
    void add_appendices(std::vector<Chapter>& chapters) const;

  private:
    /// One of the hints of a section's riddle.
    struct Hint {
        std::size_t section;
        std::size_t hint;
    };
    struct References {
        const PaperRiddle* riddle = nullptr;
        std::vector<std::size_t> hints{}; // their positions in `hints_`
        std::size_t solution = 0;
    };

    [[nodiscard]] Nodes instruction(const PaperRiddle& riddle) const;
    [[nodiscard]] Nodes solution(std::size_t section) const;
    [[nodiscard]] Node letter_table() const;
    [[nodiscard]] Node index_of_numbers() const;
    [[nodiscard]] Target target(Appendix appendix, std::size_t entry) const;
    [[nodiscard]] Nodes reference(Appendix appendix, std::size_t entry) const;
    void add_entries(Appendix which, Nodes paragraphs, std::vector<Chapter>& chapters) const;
    [[nodiscard]] Chapter appendix(Appendix which, std::string_view title, Nodes body) const;

    const Job& job_;
    Edition edition_;
    PaperPlan plan_;
    std::vector<Hint> hints_;
    std::vector<std::size_t> solutions_;
    std::map<std::size_t, References> references_;
};

} // namespace tabook
