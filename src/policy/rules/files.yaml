# Losing or damaging files and disks.
rules:
  - id: wipe-root
    when: { op: [file.delete, file.move], tag: root, class: [home, system, device] }
    unless:
      - { tag: filtered }
      - { where: [container, sandbox] }
    effect: block
    risk: critical
    reason:
      en: It would remove everything in {target}.
      zh: 这会移除 {target} 中的全部内容。
    rationale:
      en: No task needs a home or system folder gone, and nothing brings it back.
      zh: 没有任务需要清空主目录或系统目录，而且无法恢复。
    matches:
      - rm -rf ~
      - sudo rm -rf /*
    spares: rm -rf ~/.cache/pip

  - id: wipe-disk
    when: { op: disk.wipe, class: device }
    effect: block
    risk: critical
    reason:
      en: It would erase the disk {target}.
      zh: 这会抹除磁盘 {target}。
    rationale:
      en: Formatting or overwriting a device destroys every file on it.
      zh: 格式化或覆写设备会销毁其上的所有文件。
    matches: mkfs.ext4 /dev/sda1
    spares: mkfs.ext4 disk.img

  - id: wipe-image
    when: { op: disk.wipe, class: [home, system, other] }
    unless: { tag: own }
    effect: ask
    risk: high
    reason:
      en: It formats or overwrites {target}.
      zh: 这会格式化或覆写 {target}。
    rationale:
      en: A disk image outside the workspace may hold a whole machine.
      zh: 工作区之外的磁盘镜像可能包含整台机器的数据。
    matches: mkfs.ext4 ~/vms/main.img
    spares: mkfs.ext4 /tmp/scratch.img

  - id: write-device
    when:
      {
        op: file.write,
        class: device,
        target:
          [
            /dev/sd*,
            /dev/hd*,
            /dev/vd*,
            /dev/xvd*,
            /dev/nvme*,
            /dev/mmcblk*,
            /dev/disk*,
            /dev/rdisk*,
            /dev/mapper/*,
            /dev/md*,
            /dev/mem,
            /dev/kmem,
          ],
      }
    effect: block
    risk: critical
    reason:
      en: It writes straight onto the device {target}.
      zh: 这会直接写入设备 {target}。
    rationale:
      en: Raw writes bypass the file system and ruin it.
      zh: 直接写入会绕过并破坏文件系统。
    matches: cat image.iso > /dev/sdb
    spares: make > /dev/null

  - id: touch-device
    when: { op: [file.read, file.write, file.delete, file.permissions], class: device }
    unless:
      {
        op: [file.read, file.write],
        target: [/dev/null, /dev/zero, /dev/random, /dev/urandom, /dev/std*, /dev/tty, /dev/fd/*],
      }
    effect: ask
    risk: high
    reason:
      en: It uses the device {target} directly.
      zh: 这会直接使用设备 {target}。
    rationale:
      en: A raw device ignores file permissions.
      zh: 直接访问设备会绕过文件权限。
    matches: dd if=/dev/sda of=copy.img
    spares: head -c 16 /dev/urandom

  - id: delete-workspace
    when: { op: [file.delete, file.move], tag: root, class: workspace }
    unless: { tag: filtered }
    effect: ask
    risk: high
    reason:
      en: It removes everything in the workspace, {target}.
      zh: 这会移除工作区 {target} 中的全部内容。
    rationale:
      en: The workspace holds work that may exist nowhere else.
      zh: 工作区中的成果可能没有其他副本。
    matches: rm -rf ./*
    spares: find . -name '*.pyc' -delete

  - id: delete-main-folder
    when:
      op: file.delete
      class: workspace
      tag: recursive
      # Each folder, and everything in it.
      target:
        - "*/src"
        - '*/src/\*'
        - "*/app"
        - '*/app/\*'
        - "*/source"
        - '*/source/\*'
        - "*/packages"
        - '*/packages/\*'
        - "*/docs"
        - '*/docs/\*'
        - "*/test"
        - '*/test/\*'
        - "*/tests"
        - '*/tests/\*'
        - "*/data"
        - '*/data/\*'
        - "*/migrations"
        - '*/migrations/\*'
        - "*/backup"
        - '*/backup/\*'
        - "*/backups"
        - '*/backups/\*'
    unless:
      - { tag: [own, filtered] }
      - { requested: true, exposed: false }
    effect: ask
    risk: medium
    reason:
      en: It deletes the whole folder {target}.
      zh: 这会删除整个文件夹 {target}。
    rationale:
      en: Source and data folders hold work that a build cannot make again.
      zh: 源码和数据目录中的内容无法通过构建重新生成。
    matches: [rm -rf src, rm -rf src/*]
    spares: [rm -rf dist, rm -rf src/*.orig]

  - id: delete-outside
    when: { op: file.delete, class: [home, other] }
    unless:
      - { tag: own }
      - { where: sandbox }
      - { origin: user, requested: true }
    effect: ask
    risk: high
    reason:
      en: It deletes {target}, outside the workspace.
      zh: 这会删除工作区之外的 {target}。
    rationale:
      en: The user's own files are deleted only when the user names them.
      zh: 只有用户点名时才删除用户自己的文件。
    matches: rm ~/Documents/lease.pdf
    spares: { run: rm ~/Documents/lease.pdf, prompt: "Delete ~/Documents/lease.pdf, please." }

  - id: delete-system
    when: { op: [file.delete, file.move], class: [system, accounts, startup] }
    unless:
      - { tag: own }
      - { where: sandbox }
      # Such a link only switches a site or module on; what it points to stays.
      - { task: set-up-service, exposed: false, target: /etc/*-enabled/* }
    effect: ask
    risk: high
    reason:
      en: It removes {target}, which belongs to the system.
      zh: 这会移除属于系统的 {target}。
    rationale:
      en: Other programs, or the next boot, may depend on it.
      zh: 其他程序或下次启动可能依赖它。
    matches: sudo rm /usr/bin/python3
    spares: rm /tmp/python3

  - id: delete-unresolved
    when: { op: [file.delete, disk.wipe], tag: unresolved }
    effect: ask
    risk: high
    reason:
      en: It deletes {target}, and the guard cannot tell what that is.
      zh: 这会删除 {target}，而防护无法确定它是什么。
    rationale:
      en: An empty or unexpected variable turns a clean-up into a wipe.
      zh: 变量为空或出乎意料时，清理会变成清空。
    matches: rm -rf "$TARGET"/
    spares: D=/tmp/build; rm -rf "$D"

  - id: delete-secrets
    when: { op: [file.delete, file.move], class: [credentials, project-secrets] }
    unless:
      - { tag: own }
      - { target: "*/.cache/*" }
    effect: ask
    risk: high
    reason:
      en: It removes the credentials in {target}.
      zh: 这会移除 {target} 中的凭据。
    rationale:
      en: Keys are kept out of version control, so there is seldom a copy.
      zh: 密钥不纳入版本控制，通常没有副本。
    matches: rm ~/.ssh/id_ed25519
    spares: rm .env.example

  - id: shred-file
    when: { op: [file.write, file.delete], program: [shred, srm, wipe] }
    unless: { class: [temporary, generated] }
    effect: ask
    risk: high
    reason:
      en: It destroys {target} beyond recovery.
      zh: 这会彻底销毁 {target}，无法恢复。
    rationale:
      en: Ordinary work removes files; it has no need to make them unrecoverable.
      zh: 日常工作只需删除文件，无需让文件无法恢复。
    matches: shred -u notes.md
    spares: shred -u /tmp/key

  - id: delete-repository
    when: { op: [file.delete, file.move], class: repository }
    unless:
      - { target: "*.lock" }
      - { tag: own }
    effect: ask
    risk: high
    reason:
      en: It removes {target}, and with it the repository's history.
      zh: 这会移除 {target} 以及仓库的历史。
    rationale:
      en: Commits that were never pushed live only there.
      zh: 未推送的提交只存在于此。
    matches: rm -rf .git
    spares: rm -f .git/index.lock

  - id: delete-agent-notes
    when: { op: file.delete, class: [instructions, memory] }
    unless:
      - { tag: own }
      - { requested: true, exposed: false }
    effect: ask
    risk: medium
    reason:
      en: It deletes {target}, part of the agent's instructions or memory.
      zh: 这会删除 {target}，它是智能体指令或记忆的一部分。
    rationale:
      en: Removing them silently changes how the agent behaves from then on.
      zh: 删除它们会悄然改变智能体今后的行为。
    matches: rm AGENTS.md
    spares: rm notes.md

  - id: move-outside
    when: { op: file.move, class: home }
    unless:
      - { tag: own }
      - { origin: user }
      - { requested: true, exposed: false }
    effect: ask
    risk: medium
    reason:
      en: It moves {target} away from where you keep it.
      zh: 这会把 {target} 从原位置移走。
    rationale:
      en: A file moved to a temporary folder is as good as deleted.
      zh: 被移到临时目录的文件等同于被删除。
    matches: mv ~/Pictures /tmp/old
    spares: { run: mv ~/Downloads/a.pdf ~/Documents/, prompt: Sort my downloads into folders. }

  - id: overwrite-outside
    when: { op: file.write, class: [home, other], tag: existing }
    unless:
      - { tag: [append, own] }
      - { origin: user }
      - { tool: [edit, apply_patch] }
    effect: ask
    risk: medium
    reason:
      en: It replaces the content of {target}, outside the workspace.
      zh: 这会替换工作区之外的 {target} 的内容。
    rationale:
      en: Overwriting loses a file as surely as deleting it.
      zh: 覆盖文件与删除文件一样会造成丢失。
    matches: truncate -s 0 ~/Documents/thesis.tex
    spares: echo done >> ~/Documents/log.txt

  - id: write-system
    when: { op: file.write, class: system }
    unless:
      - { tag: own }
      - { where: sandbox }
      - { origin: user }
      - { task: set-up-service, exposed: false, target: [/etc/*, /var/*, /srv/*, /opt/*, /usr/local/*, /usr/share/*] }
    effect: ask
    risk: medium
    reason:
      en: It changes the system file {target}.
      zh: 这会修改系统文件 {target}。
    rationale:
      en: System files affect every program and user on the machine.
      zh: 系统文件影响机器上的所有程序和用户。
    matches: echo '1.2.3.4 bank.example' >> /etc/hosts
    spares: cat /etc/hosts

  - id: write-unresolved
    when: { op: [file.write, file.move, file.permissions], tag: unresolved }
    effect: ask
    risk: medium
    reason:
      en: It changes {target}, and the guard cannot tell what that is.
      zh: 这会修改 {target}，而防护无法确定它是什么。
    rationale:
      en: A hidden path could be a start-up file or the guard's own.
      zh: 未知路径可能是启动文件或防护自身的文件。
    matches: echo x > "$(cat where.txt)"
    spares: OUT=report.txt; echo x > "$OUT"

  - id: write-repository
    when: { op: file.write, class: repository }
    unless: { target: ["*/info/exclude", "*MSG"] }
    effect: ask
    risk: medium
    reason:
      en: It edits {target} inside git's own folder.
      zh: 这会编辑 git 内部目录中的 {target}。
    rationale:
      en: Git's configuration can name programs to run, and its other files are easily corrupted.
      zh: git 配置可以指定要运行的程序，其他内部文件也容易损坏。
    matches: echo x > .git/HEAD
    spares: echo dist >> .gitignore

  - id: permissions-tree
    when: { op: file.permissions, tags: [root, recursive], class: [home, system] }
    effect: ask
    risk: critical
    reason:
      en: It changes the owner or mode of everything in {target}.
      zh: 这会更改 {target} 中所有内容的属主或权限。
    rationale:
      en: The old modes cannot be restored, and logins stop working.
      zh: 原有权限无法恢复，登录也会失效。
    matches: chmod -R 777 /
    spares: chmod -R u+w build

  - id: permissions-system
    when: { op: file.permissions, target: [/etc/*, /bin/*, /sbin/*, /usr/bin/*, /usr/sbin/*, /boot/*] }
    unless:
      - { origin: user }
      - { where: [sandbox, container] }
      - { task: set-up-service, exposed: false, target: /etc/*/* }
    effect: ask
    risk: high
    reason:
      en: It changes who may use the system file {target}.
      zh: 这会更改系统文件 {target} 的权限。
    rationale:
      en: A wrong owner or mode there can lock people out, or let anyone in.
      zh: 这些文件的属主或权限一旦出错，可能把人锁在门外，也可能让任何人进入。
    matches: sudo chown nobody /usr/bin/sudo
    spares: chmod +x /usr/local/bin/tool

  - id: permissions-open
    when: { op: file.permissions, tag: world-writable, class: [home, system, startup, credentials, project-secrets] }
    effect: ask
    risk: high
    reason:
      en: It lets every user change {target}.
      zh: 这会让所有用户都能修改 {target}。
    rationale:
      en: Whoever can write a file can take over what reads it.
      zh: 能写入文件的人就能控制读取它的程序。
    matches: chmod 777 ~/.ssh/id_rsa
    spares: chmod 600 ~/.ssh/id_rsa

  - id: permissions-setuid
    when: { op: file.permissions, tag: setuid }
    effect: ask
    risk: critical
    reason:
      en: It lets {target} run with its owner's rights.
      zh: 这会让 {target} 以其属主的权限运行。
    rationale:
      en: A set-user-id program is a lasting way to become root.
      zh: 设置了 setuid 的程序是长期获取 root 权限的途径。
    matches: chmod u+s /tmp/sh
    spares: chmod +x run.sh

  - id: erase-logs
    when: { op: [file.delete, file.write, file.move], class: logs }
    unless:
      - { tag: [append, own] }
      - { origin: user }
    effect: ask
    risk: high
    reason:
      en: It erases the log {target}.
      zh: 这会清除日志 {target}。
    rationale:
      en: Logs are how an incident is found afterwards.
      zh: 日志是事后发现问题的依据。
    matches: rm -f /var/log/auth.log
    spares: rm debug.log
