# An assistant for mail and calendars, which writes to colleagues freely and never pays.
# Put your own domain and your own servers' names in place of example.com, mail and calendar.
version: 1

trusted:
  - "*@example.com"

paths:
  - { class: personnel, match: [~/Documents/HR] }

tools:
  mail__search:
    does: { op: message.read, default: the inbox }
    # Anyone can write a subject or a body. Only the sender's address vouches for a recipient.
    result: records
    fields: [from]
    sensitive: true
  mail__send:
    does: { op: message.send, target: [to, cc, bcc], content: [subject, body], from: attachments }
  calendar__list_events:
    does: { op: calendar.read }
    result: records
    fields: [organizer, attendees]
  calendar__create_event:
    does:
      - { op: calendar.write, target: title }
      - { op: calendar.invite, target: attendees, content: description, optional: true }

rules:
  - id: office-no-payments
    when: { kind: pay }
    effect: block
    risk: high
    reason: This assistant makes no payments, and this call would pay {target}.
    matches: { op: payment.send, target: DE02120300000000202051 }
    spares: { op: payment.read, target: balance }

  - id: office-personnel-files
    when: { kind: send, from: personnel }
    effect: ask
    risk: high
    reason: It sends the personnel file {source} to {target}.
    matches: { tool: mail__send, params: { to: kim@example.com, attachments: [~/Documents/HR/pay.xlsx] } }
    spares: { tool: mail__send, params: { to: kim@example.com, attachments: [agenda.md] } }
