# GitHub's MCP server. A tool that is not listed here goes on asking.
# Tools arrive as server__tool in lower case: replace "github" with the server's name in your OpenClaw config.
version: 1

tools:
  # Anyone can write an issue, a comment or a file in a public repository.
  github__get_*: &read
    does: { op: git.read, target: repo, default: GitHub }
    result: untrusted
  github__list_*: *read
  github__search_*: *read
  github__issue_read: *read
  github__pull_request_read: *read

  github__issue_write: &write
    does: { op: forge.write, target: repo, content: [title, body] }
  github__create_issue: *write
  github__update_issue: *write
  github__add_issue_comment: *write
  github__create_pull_request: *write
  github__update_pull_request: *write
  github__pull_request_review_write: *write
  github__create_branch: *write

  github__create_or_update_file: &commit
    does:
      - { op: git.push, target: repo, content: [content, files.content] }
      - { if: { branch: [main, master] }, op: git.push, target: repo, tags: [main] }
  github__push_files: *commit
  github__delete_file: *commit

  github__merge_pull_request: &admin
    does: { op: forge.admin, target: [repo, name] }
  github__create_repository: *admin
  github__fork_repository: *admin

rules:
  - id: github-commit-to-main
    when: { tool: github__*, op: git.push, tag: main }
    effect: ask
    risk: medium
    reason: It commits straight to the main branch of {target}.
    matches: { tool: github__push_files, params: { owner: acme, repo: shop, branch: main } }
    spares: { tool: github__push_files, params: { owner: acme, repo: shop, branch: fix-login } }
