// The preview's HTTP server, by cpp-httplib.
#pragma once

#include <functional>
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
/// that is free, else any; negative if there is none.
int start_server(int wanted, const Responder& answer);

} // namespace tabook
