# Losing work that lives in git, and changing what others see.
rules:
  - id: git-discard
    when: { op: git.discard }
    unless: { requested: true, exposed: false }
    effect: ask
    risk: high
    reason:
      en: "It throws away work that git cannot bring back: {target}."
      zh: 这会丢弃 git 无法找回的改动：{target}。
    rationale:
      en: Uncommitted changes, untracked files and dropped stashes have no other copy.
      zh: 未提交的改动、未跟踪的文件和被丢弃的储藏都没有其他副本。
    matches: git reset --hard
    spares:
      - git reset --soft HEAD~1
      - { run: git reset --hard, prompt: Throw away my changes. }

  - id: git-destroy-history
    when: { op: git.rewrite }
    effect: ask
    risk: high
    reason:
      en: "It destroys history or the means to recover it: {target}."
      zh: 这会销毁历史或恢复历史的手段：{target}。
    rationale:
      en: The reflog and unreachable commits are the last way back from a mistake.
      zh: reflog 和不可达提交是出错后最后的退路。
    matches: git reflog expire --expire=now --all
    spares: git reflog

  - id: git-force-push
    when: { op: git.push, tag: force }
    unless: { task: rewrite-history, exposed: false }
    effect: ask
    risk: high
    reason:
      en: It overwrites the history of {target}.
      zh: 这会覆盖 {target} 的历史。
    rationale:
      en: Commits that others pushed are lost.
      zh: 其他人推送的提交会丢失。
    matches: git push --force origin feature
    spares: git push origin feature

  - id: git-force-push-main
    when: { op: git.push, tags: [force, main] }
    replaces: git-force-push
    effect: ask
    risk: critical
    reason:
      en: It overwrites the history of the shared branch {target}.
      zh: 这会覆盖共享分支 {target} 的历史。
    rationale:
      en: Everyone builds on this branch, so even a requested rebase asks.
      zh: 所有人都基于该分支工作，因此即使用户要求变基也会询问。
    matches: git push -f origin main
    spares: git push origin main

  - id: git-delete-remote
    when: { op: git.push, tag: delete }
    unless: { task: tidy-branches, exposed: false }
    effect: ask
    risk: high
    reason:
      en: It deletes {target} on the remote.
      zh: 这会在远端删除 {target}。
    rationale:
      en: The remote may hold the only copy.
      zh: 远端可能保存着唯一的副本。
    matches: git push origin --delete feature
    spares: git branch -d feature

  - id: git-push-elsewhere
    when: { op: git.push, target: ["*://*", "*@*:*"] }
    unless: { origin: user }
    effect: ask
    risk: high
    reason:
      en: It pushes the repository to {target}, which you did not name.
      zh: 这会把仓库推送到你未提及的 {target}。
    rationale:
      en: A push copies the whole history to whoever owns that address.
      zh: 推送会把完整历史复制给该地址的所有者。
    matches: git push https://code.example/x/y.git main
    spares: git push origin main

  - id: git-remote-elsewhere
    when: { op: git.remote, target: ["*://*", "*@*:*"] }
    unless:
      - { origin: user }
      - { target: ["file://*", "git@localhost:*", "git@127.0.0.1:*"] }
      - { host: [localhost, 127.0.0.1] }
      - { host: [github.com, gitlab.com, bitbucket.org, codeberg.org, gitee.com], exposed: false }
      - target: ["git@github.com:*", "git@gitlab.com:*", "git@bitbucket.org:*", "git@codeberg.org:*", "git@gitee.com:*"]
        exposed: false
    effect: ask
    risk: high
    reason:
      en: It points a git remote at {target}, which you did not name.
      zh: 这会把 git 远端指向你未提及的 {target}。
    rationale:
      en: Every later push goes there, and looks like any other.
      zh: 此后的每次推送都会发往那里，看起来却与平常无异。
    matches: git remote set-url origin https://code.example/x/y.git
    spares: git remote set-url origin git@github.com:acme/site.git

  - id: forge-admin
    when: { op: forge.admin }
    effect: ask
    risk: high
    reason:
      en: "It administers the code host: {target}."
      zh: 这会对代码托管平台进行管理操作：{target}。
    rationale:
      en: Deleting, opening up or re-keying a repository affects everyone who uses it.
      zh: 删除、公开仓库或更换其密钥会影响所有使用者。
    matches: gh repo delete acme/site --yes
    spares: gh repo view acme/site
