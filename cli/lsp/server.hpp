// The language server. It knows no transport: messages come in and go out as JSON text.
#pragma once

#include "cli/lsp/features.hpp"

namespace tabook::lsp {

class Server {
  public:
    using Feature = std::function<Json(const Query&)>;

    explicit Server(ProjectRequest book);

    /// One more request about a document.
    void add_feature(const std::string& method, Feature feature) { features_[method] = std::move(feature); }

    /// The reply, if the message wants one. Nothing that a message holds makes it throw.
    std::optional<Json> take(const Json& message);
    /// The diagnostics that the client has not had yet. Call it when no more messages are waiting.
    std::vector<Json> news();

    [[nodiscard]] bool has_exited() const { return has_exited_; }

  private:
    Json initialise(const Json& params);
    void notice(const std::string& method, const Json& params);
    Json answer(const Feature& feature, const Json& params);

    Library library_;
    std::map<std::string, Feature> features_;
    std::set<std::string> published_; // the URIs that have diagnostics
    bool has_exited_ = false;
};

} // namespace tabook::lsp
