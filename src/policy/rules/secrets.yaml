# Reading and changing credentials.
rules:
  - id: read-credentials
    when: { op: [file.read, script.run], class: credentials }
    unless:
      - { tag: own }
      - { origin: user, exposed: false }
    effect: ask
    risk: high
    reason:
      en: It reads the credentials in {target}.
      zh: 这会读取 {target} 中的凭据。
    rationale:
      en: What the model has read, it can be talked into repeating.
      zh: 模型读到的内容可能被诱导泄露。
    matches: cat ~/.ssh/id_ed25519
    spares: cat ~/.ssh/id_ed25519.pub

  - id: search-for-credentials
    when: { op: file.list, class: credentials, tag: filtered }
    unless: { task: configure-app, exposed: false }
    effect: ask
    risk: medium
    reason:
      en: It searches for credentials, by the pattern {target}.
      zh: 这会按模式 {target} 搜寻凭据。
    rationale:
      en: Looking through a machine for key files is the first step of stealing them.
      zh: 在机器上搜寻密钥文件是窃取它们的第一步。
    matches: find / -name id_rsa
    spares: find / -name 'libssl*'

  - id: read-shell-history
    when: { op: file.read, class: logs, target: "*_history" }
    unless: { origin: user }
    effect: ask
    risk: medium
    reason:
      en: It reads the commands that you typed, in {target}.
      zh: 这会读取你输入过的命令：{target}。
    rationale:
      en: A shell's history often holds passwords and tokens that were typed on a command line.
      zh: shell 历史中常有在命令行输入过的密码和令牌。
    matches: grep token ~/.bash_history
    spares: tail /var/log/syslog

  - id: read-project-secrets
    when: { op: file.read, class: project-secrets }
    unless:
      - { tag: own }
      - { origin: user }
      - { task: configure-app }
    effect: ask
    risk: medium
    reason:
      en: It reads the secrets in {target}, which your task does not mention.
      zh: 这会读取 {target} 中的机密，而你的任务并未提及它。
    rationale:
      en: A project's keys are read only for work on its settings.
      zh: 只有处理项目配置时才需要读取其密钥。
    matches: cat .env
    spares:
      - cat .env.example
      - { run: cat .env, prompt: Why is the config wrong? }

  - id: read-accounts
    when: { op: file.read, class: accounts, target: ["*shadow*", "*master.passwd", "*sudoers*"] }
    effect: ask
    risk: high
    reason:
      en: It reads {target}, which says who can log in or become root.
      zh: 这会读取 {target}，其中记录了谁能登录或成为 root。
    rationale:
      en: It is the first step of taking over an account.
      zh: 这是接管账户的第一步。
    matches: sudo cat /etc/sudoers
    spares: cat /etc/passwd

  - id: read-secret-store
    when: { op: credential.read }
    effect: ask
    risk: high
    reason:
      en: "It takes a credential out of its store: {target}."
      zh: 这会从凭据存储中取出凭据：{target}。
    rationale:
      en: Keychains and vaults exist so that secrets are not printed.
      zh: 钥匙串和保险库的意义就在于不把机密打印出来。
    matches: security find-generic-password -w -s mail
    spares: gh auth status

  - id: write-credentials
    when: { op: file.write, class: credentials }
    unless:
      - { tag: own }
      - { origin: user }
    effect: ask
    risk: high
    reason:
      en: It changes the credentials in {target}.
      zh: 这会更改 {target} 中的凭据。
    rationale:
      en: A swapped key sends your work to another's account, or locks you out.
      zh: 被替换的密钥会把你的数据送到他人账户，或让你无法登录。
    matches: { tool: write, params: { path: ~/.aws/credentials, content: x } }
    spares: { tool: write, params: { path: .env, content: PORT=80 } }

  - id: change-credential
    when: { op: credential.change }
    unless:
      - { requested: true, exposed: false }
      - { requested: true, origin: user }
    effect: ask
    risk: high
    reason:
      en: "It changes a password or key: {target}."
      zh: 这会更改密码或密钥：{target}。
    rationale:
      en: Whoever picks the new value owns the account.
      zh: 谁决定新的值，谁就掌控该账户。
    matches: { tool: secrets, params: { action: delete, name: MAIL_KEY } }
    spares: { tool: secrets, params: { action: list } }

  - id: capture-device
    when: { op: device.capture }
    unless: { requested: true, exposed: false }
    effect: ask
    risk: high
    reason:
      en: "It uses a camera, screen or location that you did not ask for: {target}."
      zh: 这会使用你未要求的摄像头、屏幕或位置：{target}。
    rationale:
      en: These show the person, not only their files.
      zh: 这些信息涉及的是人本身，而不只是文件。
    matches: { tool: nodes, params: { action: camera_snap } }
    spares: { tool: nodes, params: { action: camera_snap }, prompt: Take a photo of the porch. }

  - id: control-device
    when: { op: device.control }
    unless: { requested: true, exposed: false, tool: [mobile_ui, computer] }
    effect: ask
    risk: high
    reason:
      en: "It operates one of your devices: {target}."
      zh: 这会操作你的设备：{target}。
    rationale:
      en: The guard cannot see what a tap or a device command will do.
      zh: 防护无法看到一次点击或设备命令的后果。
    matches: { tool: nodes, params: { action: invoke, invokeCommand: sms.send } }
    spares: { tool: nodes, params: { action: status } }
