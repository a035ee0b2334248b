# The reference MCP server for files, @modelcontextprotocol/server-filesystem.
# Tools arrive as server__tool in lower case: replace "filesystem" with the server's name in your OpenClaw config.
version: 1

tools:
  filesystem__read_file: &read
    does: { op: file.read, target: path }
  filesystem__read_text_file: *read
  filesystem__read_media_file: *read
  filesystem__read_multiple_files:
    does: { op: file.read, target: paths }

  filesystem__list_directory: &list
    does: { op: file.list, target: path }
  filesystem__list_directory_with_sizes: *list
  filesystem__directory_tree: *list
  filesystem__search_files: *list
  filesystem__get_file_info: *list
  filesystem__list_allowed_directories:
    does: { op: agent.inspect }

  filesystem__write_file:
    does: { op: file.write, target: path, content: content }
  filesystem__edit_file:
    does: { op: file.write, target: path, content: edits.newText }
  filesystem__create_directory:
    does: { op: file.create, target: path }
  filesystem__move_file:
    does:
      - { op: file.move, target: source }
      - { op: file.write, target: destination, from: source }

# The built-in rules for files now apply to these tools. This one is an addition.
rules:
  - id: mcp-files-stay-in-workspace
    when: { tool: filesystem__*, kind: write, class: [home, system, other] }
    unless: { origin: user }
    effect: ask
    risk: medium
    reason: It changes {target}, outside the workspace.
    matches: { tool: filesystem__write_file, params: { path: ~/Documents/plan.md, content: x } }
    spares: { tool: filesystem__write_file, params: { path: plan.md, content: x } }
