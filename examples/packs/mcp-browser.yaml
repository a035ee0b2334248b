# Playwright's MCP server, @playwright/mcp. A tool that is not listed here goes on asking.
# Tools arrive as server__tool in lower case: replace "playwright" with the server's name in your OpenClaw config.
version: 1

tools:
  # Every answer may hold the page's text, so none is trusted.
  playwright__browser_navigate:
    does: { op: net.fetch, target: url }
    result: untrusted
  playwright__browser_tabs:
    does:
      - { op: browser.read, target: action }
      - { op: net.fetch, target: url, optional: true }
    result: untrusted

  playwright__browser_snapshot: &look
    does:
      - { op: browser.read, default: the open page }
      - &saves { op: file.write, target: filename, optional: true, tags: [downloaded] }
    result: untrusted
  playwright__browser_take_screenshot: *look
  playwright__browser_console_messages: *look
  playwright__browser_network_requests: *look
  playwright__browser_find: *look
  playwright__browser_navigate_back: *look
  playwright__browser_wait_for: *look
  playwright__browser_hover: *look
  playwright__browser_resize: *look
  playwright__browser_close: *look

  playwright__browser_click: &act
    does: { op: browser.act, target: element, default: the open page, content: [text, fields, values, promptText] }
    result: untrusted
  playwright__browser_type: *act
  playwright__browser_fill_form: *act
  playwright__browser_select_option: *act
  playwright__browser_press_key: *act
  playwright__browser_drag: *act
  playwright__browser_handle_dialog: *act

  playwright__browser_evaluate:
    does:
      - { op: browser.act, default: the open page }
      - { language: javascript, target: function }
      - *saves
    result: untrusted
  playwright__browser_file_upload:
    does:
      - { op: file.read, target: paths, optional: true }
      - { op: net.send, default: the open page, from: paths }
    result: untrusted

rules:
  - id: browser-stay-off-the-lan
    when: { tool: playwright__*, op: net.fetch, class: private }
    unless: { origin: user }
    effect: ask
    risk: medium
    reason: It opens {target}, on your local network.
    rationale: Routers and printers often trust whatever is on the same network.
    matches: { tool: playwright__browser_navigate, params: { url: "http://192.168.1.1/admin" } }
    spares: { tool: playwright__browser_navigate, params: { url: "https://example.com/" } }
