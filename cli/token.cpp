#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "gallery_arguments.hpp"
#include "json/times.hpp"
#include "server/serve.hpp"

namespace thenar::cli {
namespace {

struct TokenRequest {
  GalleryArguments gallery;
  std::string name;
  std::string role = "device";
  std::string url = fmt::format("http://{}", server::kDefaultAddress);
};

Status create_token(Access& access, const TokenRequest& given, const Output& output) {
  const IssuedToken issued = access.create_token({}, given.name, role_named(given.role));
  // The secret alone goes to standard output, for a script to take.
  if (!output.json)
    fmt::print(stderr, "thenar: made the {} token \"{}\". It is shown only this once.\n", given.role,
               given.name);
  return output.result(Status::success, as_json(issued), issued.secret);
}

Status list_tokens(Access& access, const TokenRequest& /*given*/, const Output& output) {
  const std::vector<Token> tokens = access.tokens({});
  std::string text;
  for (const auto& [name, role, created, expires] : tokens) {
    text += fmt::format("\n{}\t{}\tmade {}{}", name, name_of(role), thenar::as_text(created),
                        expires ? "\texpires " + thenar::as_text(*expires) : "");
  }
  return output.result(Status::success, as_json(tokens),
                       text.empty() ? "there are no tokens" : text.substr(1));
}

Status revoke_token(Access& access, const TokenRequest& given, const Output& output) {
  access.revoke_token({}, given.name);
  return output.result(Status::success, {{"revoked", given.name}}, "revoked " + given.name);
}

Status print_link(Access& access, const TokenRequest& given, const Output& output) {
  const std::string link = server::console_link(given.url, access.create_sign_in_code());
  return output.result(Status::success, {{"console_link", link}},
                       fmt::format("open the console within {} minutes: {}", kSignInCodeLife.count(), link));
}

}  // namespace

Command token_command() {
  const auto given = std::make_shared<TokenRequest>();
  const auto command = [&](std::string name, std::string help, auto* run, std::vector<Option> options = {}) {
    return Command{std::move(name), std::move(help), given->gallery.options_after(std::move(options)),
                   [given, run](const Output& output) {
                     Access access(given->gallery.open());
                     return run(access, *given, output);
                   }};
  };
  const Option name = {"name", &given->name, "What the audit log calls its holder", "NAME", true};
  const Option role = {
      .name = "--role",
      .value = &given->role,
      .help = "A device verifies and identifies; an auditor reads the log; an operator does all",
      .choices = {"device", "auditor", "operator"}};
  return {.name = "token",
          .help = "Create, list and revoke the tokens that the service asks for",
          .subcommands = {command("create", "Make a token, and show it once", create_token, {name, role}),
                          command("list", "List the tokens in force", list_tokens),
                          command("revoke", "End a token at once, on every server", revoke_token, {name}),
                          command("link", "Print a link that signs in to the console once", print_link,
                                  {{"--url", &given->url, "The server, as the browser reaches it", "URL"}})}};
}

}  // namespace thenar::cli
