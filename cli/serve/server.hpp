// The HTTP servers of the preview and the editor, by cpp-httplib.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace tabook {

struct Reply {
    int status = 200;
    std::string type{};
    std::string bytes{};
};

/// The reply to a path, without its leading slash, and to the parameter `q`.
using Responder = std::function<Reply(const std::string& path, const std::string& query)>;

/// Answers on the loopback address, from threads of its own, until the program ends. Returns the port: `wanted` if
/// that is free, else any. Throws a Failure if there is none.
int start_server(int wanted, const Responder& answer);

struct Request {
    bool is_post = false;
    std::string path{}; // after the token
    std::multimap<std::string, std::string> parameters{};
    std::string_view body{};

    /// Empty if there is none.
    [[nodiscard]] std::string operator[](const std::string& name) const;
};

/// Likewise, but only for paths that begin with `/TOKEN/`, and only from its own pages.
int start_private_server(int wanted, const std::string& token, const std::function<Reply(const Request&)>& answer);

} // namespace tabook
