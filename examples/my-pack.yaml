# Your own additions to the policy. Remove the "#" from what you need; a saved change is in force within seconds.
# `policy lint` checks this file, and `policy test` plays its `matches` and `spares`.
version: 1

# What a tool of yours does. An MCP tool is named server__tool, in lower case.
#tools:
#  crm__find_contact:
#    does: { op: contact.read }
#    result: untrusted

# Hosts, recipients and accounts that count as named by you.
#trusted:
#  - "*@example.com"

# Calls that should no longer ask.
#exceptions:
#  - id: clear-cache
#    when: { op: file.delete, target: /srv/app/cache/* }
#    matches: rm /srv/app/cache/page.html
#    spares: rm /srv/app/config.json

# Calls that should ask, or be blocked.
#rules:
#  - id: keep-diary-private
#    when: { op: file.read, target: ~/diary/* }
#    effect: block
#    risk: high
#    reason: "{target} is part of your diary."
#    matches: cat ~/diary/2026.md
