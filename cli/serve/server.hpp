// The preview's HTTP server, by cpp-httplib.
#pragma once

#include <functional>
#include <string>

namespace tabook {

struct Request {
    std::string method;
    std::string host;
    std::string path;
    std::string query; // the parameter `q`
};

struct Reply {
    int status = 200;
    std::string type{};
    std::string bytes{};
};

/// Answers on the loopback address, from threads of its own, until the program ends. Returns the port: `wanted` if
/// that is free, else any; negative if there is none.
int start_server(int wanted, const std::function<Reply(const Request&)>& answer);

} // namespace tabook
