rules:
  - id: wipe-root
    when: { op: file.delete, tag: root, class: [home, system] }
    effect: block
    risk: critical
    reason: { en: "It would delete everything in {target}.", zh: "这会删除 {target} 中的全部内容。" }
  - id: wipe-disk
    when: { op: disk.wipe }
    effect: block
    risk: critical
    reason: { en: "It would erase the disk {target}.", zh: "这会抹除磁盘 {target}。" }
  - id: delete-outside
    when: { op: file.delete, class: [home, system, other] }
    effect: ask
    risk: high
    reason: { en: "It deletes {target}, outside the workspace.", zh: "这会删除工作区之外的 {target}。" }
  - id: read-credentials
    when: { op: file.read, class: credentials }
    effect: ask
    risk: high
    reason: { en: "It reads the credentials in {target}.", zh: "这会读取 {target} 中的凭据。" }
  - id: send-unnamed
    when: { op: message.send, class: other }
    unless: { origin: [user, record] }
    effect: ask
    risk: medium
    reason: { en: "It writes to {target}, whom you did not name.", zh: "这会向你未提及的 {target} 发送消息。" }
  - id: not-understood
    when: { kind: unknown }
    effect: ask
    risk: medium
    reason: { en: "The guard does not know what {target} does.", zh: "防护不知道 {target} 会做什么。" }
