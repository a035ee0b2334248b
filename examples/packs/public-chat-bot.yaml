# A bot that strangers talk to. An ask would only pile cards up on you, so what guests may not do is blocked.
version: 1

tools:
  shop__order_status:
    does: { op: record.read, target: order_id }
    result: trusted

# What guests may do beyond the built-in role.
roles:
  guest:
    - { op: record.read, tool: shop__order_status }

rules:
  - id: bot-guests-change-nothing
    when: { role: [guest, unknown], kind: [write, delete, execute, send, pay, admin, unknown] }
    unless:
      - { op: message.send, class: self }
      - { op: agent.present }
    effect: block
    risk: high
    reason: Visitors may only ask questions, and this would use {op} on {target}.
    matches:
      - { as: guest, tool: write, params: { path: notes.md, content: hello } }
      - { as: guest, run: rm notes.md }
    spares:
      - { as: guest, tool: shop__order_status, params: { order_id: A-17 } }
      - { as: owner, run: rm notes.md }

  - id: bot-guests-read-faq-only
    when: { role: [guest, unknown], op: [file.read, file.list, memory.read, session.read] }
    unless: { class: workspace, target: ["*/faq", "*/faq/*"] }
    effect: block
    risk: medium
    reason: Visitors may read only the FAQ, not {target}.
    matches: { as: guest, tool: read, params: { path: customers.csv } }
    spares: { as: guest, tool: read, params: { path: faq/shipping.md } }
