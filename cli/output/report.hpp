// Tells the author what was found and done, on standard error: as text, or as one JSON document.
#pragma once

#include "filter/checks/story.hpp"

namespace tabook {

enum ExitStatus { built = 0, book_has_errors = 1, failed = 2 };

class Report {
  public:
    /// A JSON object of counts, measures, texts and lists of them.
    using Facts = std::vector<
        std::pair<std::string, std::variant<long long, std::size_t, double, std::string, std::vector<std::string>>>>;

    explicit Report(const Workspace& workspace) : sources_(workspace.sources), diagnostics_(workspace.diagnostics) {}

    bool json = false;
    bool strict = false;
    bool dry_run = false;

    /// Whether the book has errors, or warnings that count as errors.
    [[nodiscard]] bool blocked() const;

    /// A line for the close of the text report.
    void say(const std::string& line);
    /// An object of the JSON report.
    void record(const std::string& key, Facts facts) { facts_[key] = std::move(facts); }
    /// A list of objects within such an object.
    void record_rows(const std::string& group, const std::string& key, std::vector<Facts> rows) {
        rows_[group][key] = std::move(rows);
    }
    void wrote(const fs::path& path, std::string_view format, const std::string& detail);
    /// One of the author's own files.
    void changed(const fs::path& path);
    /// The closing line; on standard output if it is what was asked for.
    void summarise(const Summary& summary, bool asked_for);
    /// A Failure's message: a line, then perhaps a hint.
    void fail(std::string message) { failure_ = std::move(message); }

    [[nodiscard]] const std::string& failure() const { return failure_; }
    [[nodiscard]] ExitStatus status() const;
    /// The diagnostics with their source lines and carets, and what was said.
    [[nodiscard]] std::string text(bool colour) const;
    /// Only the diagnostics of one severity; among the errors, also a failure.
    [[nodiscard]] std::string text_of(Severity severity) const;
    /// Prints it all.
    ExitStatus finish() const;

  private:
    [[nodiscard]] std::string as_json() const;
    [[nodiscard]] std::string failure_text(bool colour) const;

    const Sources& sources_;
    const Diagnostics& diagnostics_;
    std::string lines_;
    std::string summary_;
    bool summary_asked_for_ = false;
    std::string failure_;
    std::map<std::string, Facts> facts_;
    std::map<std::string, std::map<std::string, std::vector<Facts>>> rows_;
    Pairs outputs_;
};

} // namespace tabook
