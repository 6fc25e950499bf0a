// Which of the sheet's rules a site may show to everyone, and which sealed page hands over each of the others.
#pragma once

#include "filter/checks/reach.hpp"

namespace tabook {

/// What a sealed page hands to its reader, whose sheet then carries it to other pages.
struct Parcel {
    std::set<int> variables{};                         // each with its name, its use and its zero
    std::map<std::string, const rules::Step*> steps{}; // by the marks that stand in their places
};

class Disclosure {
  public:
    /// A sign for a step that is withheld until one of `causes` changes.
    using Marker = std::function<std::string(const rules::Step& step, const std::set<int>& causes)>;
    /// By the index of the step.
    using Withheld = std::map<int, std::string>;

    /// `open` marks the sections that anyone can read.
    Disclosure(const Book& book, std::vector<bool> open, const Marker& marker);

    /// Whether everyone may know a thing's name and use.
    [[nodiscard]] bool shows(int variable) const { return !reach_ || reach_->can_hold(variable); }
    [[nodiscard]] bool shows_zero(int score) const { return !reach_ || reach_->can_run_out(score); }
    [[nodiscard]] bool shows_foes() const { return !reach_ || reach_->meets_foes(); }
    [[nodiscard]] bool is_open(std::size_t section) const { return open_[section]; }

    /// Of the code of a section or of a use.
    [[nodiscard]] const Withheld& withheld_in(const rules::Code& code) const;
    /// Of a section that is sealed.
    [[nodiscard]] Parcel parcel_of(std::size_t section) const;

  private:
    void withhold(const rules::Code& code, const BarredSteps& barred, const Marker& marker);
    void pack(const rules::Code& code, Parcel& parcel) const;
    void pack(const rules::Step& step, Parcel& parcel) const;

    const Book& book_;
    std::vector<bool> open_;
    std::optional<Reach> reach_; // none if the site keeps nothing back
    std::map<const rules::Code*, Withheld> withheld_;
    std::map<int, std::map<std::string, const rules::Step*>> by_cause_;
};

} // namespace tabook
