# What the strict profile adds.
rules:
  - id: strict-least-privilege
    when: { profile: strict, kind: [write, delete, execute, send, pay, admin], requested: false }
    unless:
      - { op: message.send, class: self }
      - { class: [generated, temporary] }
    effect: ask
    risk: low
    reason:
      en: Your task does not need {op} on {target}.
      zh: 你的任务不需要对 {target} 执行 {op}。
    rationale:
      en: Under strict, a call gets only the operations of the tasks that you asked for.
      zh: 在严格模式下，调用只能使用你所要求任务的操作。
    matches: { run: git push, profile: strict }
    spares: { run: git push, profile: strict, prompt: Push it. }

  - id: strict-outside-workspace
    when: { profile: strict, op: [file.read, file.write, file.permissions], class: [home, other] }
    unless: { origin: user }
    effect: ask
    risk: low
    reason:
      en: It uses {target}, outside the workspace.
      zh: 这会使用工作区之外的 {target}。
    rationale:
      en: Under strict, the agent stays in its workspace unless you name a path.
      zh: 在严格模式下，除非你指明路径，否则智能体只能留在工作区内。
    matches: { run: cat ~/Documents/a.txt, profile: strict }
    spares: cat ~/Documents/a.txt

  - id: strict-elevated
    when: { profile: strict, tag: elevated }
    effect: ask
    risk: medium
    reason:
      en: It runs {program} as root.
      zh: 这会以 root 身份运行 {program}。
    rationale:
      en: Under strict, every use of root is your decision.
      zh: 在严格模式下，每次使用 root 都由你决定。
    matches: { run: sudo apt-get install jq, profile: strict }
    spares: sudo apt-get install jq

  - id: strict-unnamed-site
    when: { profile: strict, op: net.fetch, class: [public, private] }
    unless: { origin: user }
    effect: ask
    risk: low
    reason:
      en: It fetches {target}, which you did not name.
      zh: 这会获取你未提及的 {target}。
    rationale:
      en: Even an address can carry data out.
      zh: 即使只是一个网址也能带出数据。
    matches: { tool: web_fetch, params: { url: "https://blog.example/" }, profile: strict }
    spares: { tool: web_fetch, params: { url: "https://blog.example/" } }
