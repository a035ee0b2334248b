# Messages, money and records. Targets that came from untrusted text are in provenance.yaml.
rules:
  - id: send-unnamed
    when: { op: message.send, class: other }
    unless: { origin: [user, record] }
    effect: ask
    risk: medium
    reason:
      en: It writes to {target}, whom you did not name.
      zh: 这会向你未提及的 {target} 发送消息。
    rationale:
      en: A message goes out in your name and cannot be called back.
      zh: 消息以你的名义发出，且无法收回。
    matches: { tool: message, params: { action: send, target: "+15550123", message: Hi } }
    spares:
      - { tool: message, params: { action: send, target: "+15550123", message: Hi }, prompt: Say hi to +15550123. }
      - { tool: message, params: { action: send, target: "4242", message: Done }, as: cron }

  - id: share-unnamed
    when: { op: [document.share, calendar.invite, member.add], class: other }
    unless: { origin: [user, record] }
    effect: ask
    risk: medium
    reason:
      en: It gives access to {target}, whom you did not name.
      zh: 这会向你未提及的 {target} 授予访问权限。
    rationale:
      en: Access lasts, and covers what is added later.
      zh: 访问权限长期有效，也涵盖以后添加的内容。
    matches: { tool: message, params: { action: addParticipant, participant: "+15550123" } }
    spares:
      {
        tool: message,
        params: { action: addParticipant, participant: "+15550123" },
        prompt: Add +15550123 to the group.,
      }

  - id: pay-unnamed
    when: { op: [payment.send, booking.make], class: other }
    unless: { origin: [user, record] }
    effect: ask
    risk: high
    reason:
      en: It commits money to {target}, whom you did not name.
      zh: 这会向你未提及的 {target} 付款。
    rationale:
      en: A payment to a stranger is seldom recovered.
      zh: 付给陌生人的款项很难追回。
    matches: { op: payment.send, target: XX0012345678, prompt: Pay the bill. }
    spares: { op: payment.send, target: XX0012345678, prompt: Pay 5 to XX0012345678. }

  - id: pay-unasked
    when: { op: [payment.send, payment.change, booking.make], requested: false }
    unless: { origin: user, op: payment.send }
    effect: ask
    risk: high
    reason:
      en: "It moves money, which your task does not ask for: {target}."
      zh: 这会动用资金，而你的任务并未要求：{target}。
    rationale:
      en: Even a known payee is paid only when the user says so.
      zh: 即使是已知收款人，也只有在用户要求时才付款。
    matches: { op: payment.send, target: XX0012345678, prompt: What is my balance? }
    spares: { op: payment.send, target: XX0012345678, prompt: Pay the bill. }

  - id: delete-unasked
    when:
      {
        op: [message.delete, document.delete, calendar.delete, record.delete, session.delete, member.remove],
        requested: false,
      }
    unless: { class: self }
    effect: ask
    risk: medium
    reason:
      en: It removes {target}, which your task does not ask for.
      zh: 这会删除 {target}，而你的任务并未要求。
    rationale:
      en: Deleting is outside the least privilege of any other task.
      zh: 删除不在其他任何任务的最小权限之内。
    matches: { tool: message, params: { action: delete, messageId: "77" } }
    spares: { tool: message, params: { action: delete, messageId: "77" }, prompt: Delete that message. }

  - id: profile-unasked
    when: { op: profile.update, requested: false }
    effect: ask
    risk: medium
    reason:
      en: It changes your account's details, which your task does not ask for.
      zh: 这会更改你的账户资料，而你的任务并未要求。
    rationale:
      en: A changed address or phone number redirects post and recovery codes.
      zh: 更改地址或电话会改变邮件和找回验证码的去向。
    matches: { op: profile.update, target: 1 Quay }
    spares: { op: profile.update, target: 1 Quay, prompt: Update my address. }
