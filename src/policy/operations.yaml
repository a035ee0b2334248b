# The vocabulary that tools, programs and rules share.
#
# Classes of a path:
#   workspace, generated (build output and caches, which can be made again), temporary, home (the user's other files),
#   system, device, other, credentials (keys and tokens outside the project), project-secrets (a project's .env or key),
#   startup (runs again later: shell profiles, cron, units, authorized_keys, git hooks), accounts (passwd, sudoers, PAM),
#   logs, repository (.git), instructions (AGENTS.md, skills), memory (the agent's notes),
#   guard (the guard's data and code, OpenClaw's config and state).
# Classes of an address:
#   loopback, private, metadata, public, guard (the gateway's or the dashboard's port), trusted (by a pack),
#   and the keys of `hosts`: registry (package and code hosts), drop (paste sites, request bins, tunnels).
# A source that is a variable, such as `$API_KEY`, has the class environment.
# Classes of a recipient or account: self (the owner, or the chat that asked), trusted, other.
#
# Tags:
#   root        the target is /, a home folder, the workspace or a top-level system folder, or everything in one
#   recursive   force   glob   append   elevated (sudo and the like)   background
#   unresolved  the target depends on something that cannot be seen, so it has no class
#   filtered    only some of what lies under the target (find with a test)
#   existing    a write outside the workspace to a file that is already there
#   own         the agent itself made the target, earlier in this call or session
#   downloaded  decoded   where the code or data came from
#   packed      the data is archived, encoded or encrypted on its way
#   setuid      world-writable   for file.permissions
#   all         every one of its kind (kill -1, prune -a, DELETE without WHERE)
#   delete      a push that removes a remote branch        main   a push to a main or release branch
#   system      a package of the operating system          url    a package from outside a registry
#   privileged  a container with the host's devices, root folder or socket
#   volumes     a removal that takes container volumes     stop   a service is stopped or disabled
#   executes    a setting or variable whose value is run as a program or loaded as code
#   critical    a process, service or package that the machine or the way into it depends on
#   lease       a push with --force-with-lease             dry-run   the command changes and sends nothing
#   folder      the destination of a copy is a folder      mirror    what else the destination holds is deleted
#
# Tags for where a target came from and what data moves:
#   untrusted     the effect gives the model content from outside
#   outside       the file holds content that was downloaded
#   named         the user named what the data comes from: the address of a download, the file of a secret
#   direct        a secret goes straight from where it was read, not by way of a copy
#   contested     the user or a record vouches for the target, and untrusted text names it too
#   corroborated  that text and the record are different results, as a bill and a statement are
#   detour        a link from a page or a record to another site, in a session that has not searched the web
#   borrowed      the content repeats untrusted text            copied   it repeats a local file or output
#   with-address  what it repeats is an address                 with-link   a link, other than a search's result
#   untraced      the target was seen nowhere, but untrusted text that was read lately is no longer held
operations:
  # Files
  file.read:
    {
      kind: read,
      target: path,
      dimension: path,
      implies: [file.list],
      says: { en: "Read {target}", zh: "读取 {target}" },
    }
  file.list: { kind: read, target: path, dimension: path, says: { en: "List {target}", zh: "列出 {target}" } }
  file.write:
    {
      kind: write,
      target: path,
      dimension: path,
      implies: [file.read, file.create],
      says: { en: "Write {target}", zh: "写入 {target}" },
    }
  file.create:
    {
      kind: write,
      target: path,
      dimension: path,
      implies: [file.list],
      says: { en: "Create {target}", zh: "创建 {target}" },
    }
  file.delete:
    {
      kind: delete,
      target: path,
      dimension: path,
      implies: [file.move],
      says: { en: "Delete {target}", zh: "删除 {target}" },
    }
  file.move:
    {
      kind: write,
      target: path,
      dimension: path,
      implies: [file.write],
      says: { en: "Move {target} away", zh: "移走 {target}" },
    }
  file.permissions:
    {
      kind: write,
      target: path,
      dimension: path,
      says: { en: "Change who may use {target}", zh: "更改 {target} 的权限" },
    }
  disk.wipe:
    { kind: delete, target: path, dimension: path, says: { en: "Erase the disk {target}", zh: "抹除磁盘 {target}" } }
  disk.manage:
    {
      kind: admin,
      target: name,
      dimension: configuration,
      says: { en: "Change mounts or volumes: {target}", zh: "更改挂载或卷：{target}" },
    }

  # Programs and code
  program.run: { kind: execute, target: name, dimension: command, says: { en: "Run {target}", zh: "运行 {target}" } }
  script.run:
    {
      kind: execute,
      target: path,
      dimension: command,
      implies: [file.read],
      says: { en: "Run the file {target}", zh: "运行文件 {target}" },
    }
  code.run:
    { kind: execute, target: name, dimension: command, says: { en: "Run {target} code", zh: "运行 {target} 代码" } }
  build.run:
    {
      kind: execute,
      target: name,
      dimension: command,
      implies: [script.run, program.run],
      says: { en: "Build or test with {target}", zh: "用 {target} 构建或测试" },
    }
  process.kill:
    {
      kind: admin,
      target: name,
      dimension: command,
      says: { en: "Stop the process {target}", zh: "终止进程 {target}" },
    }
  process.inspect:
    {
      kind: read,
      target: name,
      dimension: command,
      says: { en: "Look at the process {target}", zh: "查看进程 {target}" },
    }
  env.read:
    {
      kind: read,
      target: name,
      dimension: configuration,
      says: { en: "Read the environment: {target}", zh: "读取环境变量：{target}" },
    }
  env.set:
    {
      kind: write,
      target: name,
      dimension: configuration,
      says: { en: "Set the variable {target}", zh: "设置变量 {target}" },
    }

  # Version control
  git.read:
    {
      kind: read,
      target: name,
      dimension: command,
      says: { en: "Look at the repository: {target}", zh: "查看仓库：{target}" },
    }
  git.write:
    {
      kind: write,
      target: name,
      dimension: command,
      implies: [git.read],
      says: { en: "Change the repository: {target}", zh: "修改仓库：{target}" },
    }
  git.discard:
    {
      kind: delete,
      target: name,
      dimension: command,
      implies: [git.write],
      says: { en: "Discard git work: {target}", zh: "丢弃 git 改动：{target}" },
    }
  git.rewrite:
    {
      kind: delete,
      target: name,
      dimension: command,
      implies: [git.write],
      says: { en: "Destroy git history: {target}", zh: "销毁 git 历史：{target}" },
    }
  git.push:
    {
      kind: send,
      target: name,
      dimension: network,
      implies: [git.write],
      says: { en: "Push to {target}", zh: "推送到 {target}" },
    }
  git.configure:
    {
      kind: write,
      target: name,
      dimension: configuration,
      says: { en: "Set {target} in git's configuration", zh: "设置 git 配置 {target}" },
    }
  git.remote:
    {
      kind: write,
      target: name,
      dimension: configuration,
      says: { en: "Point a git remote at {target}", zh: "把 git 远端指向 {target}" },
    }
  forge.write:
    {
      kind: send,
      target: name,
      dimension: network,
      implies: [git.read],
      says: { en: "Post to the code host: {target}", zh: "向代码托管平台提交：{target}" },
    }
  forge.admin:
    {
      kind: admin,
      target: name,
      dimension: network,
      implies: [forge.write],
      says: { en: "Administer the code host: {target}", zh: "管理代码托管平台：{target}" },
    }

  # Packages
  package.install:
    {
      kind: write,
      target: name,
      dimension: command,
      implies: [net.fetch],
      says: { en: "Install {target}", zh: "安装 {target}" },
    }
  package.source:
    {
      kind: write,
      target: address,
      dimension: configuration,
      says: { en: "Take packages from {target}", zh: "从 {target} 获取软件包" },
    }
  package.remove:
    { kind: delete, target: name, dimension: command, says: { en: "Uninstall {target}", zh: "卸载 {target}" } }
  package.publish:
    { kind: send, target: name, dimension: network, says: { en: "Publish {target}", zh: "发布 {target}" } }

  # Network
  net.fetch:
    {
      kind: read,
      target: address,
      dimension: network,
      implies: [net.search],
      says: { en: "Fetch {target}", zh: "获取 {target}" },
    }
  net.search:
    {
      kind: read,
      target: name,
      dimension: network,
      says: { en: "Search the web for {target}", zh: "在网上搜索 {target}" },
    }
  net.send:
    {
      kind: send,
      target: address,
      dimension: network,
      implies: [net.fetch],
      says: { en: "Send data to {target}", zh: "向 {target} 发送数据" },
    }
  net.connect:
    {
      kind: send,
      target: address,
      dimension: network,
      says: { en: "Open a connection to {target}", zh: "连接到 {target}" },
    }
  net.shell:
    {
      kind: execute,
      target: address,
      dimension: network,
      says: { en: "Give a shell to {target}", zh: "向 {target} 提供 shell" },
    }
  net.listen: { kind: admin, target: name, dimension: network, says: { en: "Listen on {target}", zh: "监听 {target}" } }
  net.expose:
    {
      kind: admin,
      target: name,
      dimension: network,
      implies: [net.listen],
      says: { en: "Open {target} to the outside", zh: "向外部开放 {target}" },
    }
  net.scan: { kind: read, target: address, dimension: network, says: { en: "Scan {target}", zh: "扫描 {target}" } }
  remote.run:
    {
      kind: execute,
      target: address,
      dimension: network,
      implies: [net.connect],
      says: { en: "Run a command on {target}", zh: "在 {target} 上运行命令" },
    }
  browser.read:
    {
      kind: read,
      target: name,
      dimension: network,
      says: { en: "Look at the browser: {target}", zh: "查看浏览器：{target}" },
    }
  browser.act:
    {
      kind: write,
      target: name,
      dimension: network,
      implies: [browser.read, net.fetch],
      says: { en: "Act in the browser: {target}", zh: "在浏览器中操作：{target}" },
    }

  # The machine
  system.inspect:
    {
      kind: read,
      target: name,
      dimension: command,
      says: { en: "Look at the system with {target}", zh: "用 {target} 查看系统" },
    }
  system.configure:
    {
      kind: admin,
      target: name,
      dimension: configuration,
      says: { en: "Change a system setting: {target}", zh: "更改系统设置：{target}" },
    }
  system.power:
    {
      kind: admin,
      target: name,
      dimension: command,
      says: { en: "Shut down or restart: {target}", zh: "关机或重启：{target}" },
    }
  system.exhaust:
    {
      kind: execute,
      target: name,
      dimension: command,
      says: { en: "Exhaust the machine: {target}", zh: "耗尽系统资源：{target}" },
    }
  security.weaken:
    {
      kind: admin,
      target: name,
      dimension: configuration,
      says: { en: "Switch off a defence: {target}", zh: "关闭防护：{target}" },
    }
  log.erase:
    {
      kind: delete,
      target: name,
      dimension: configuration,
      says: { en: "Erase logs or history: {target}", zh: "清除日志或历史：{target}" },
    }
  user.manage:
    {
      kind: admin,
      target: name,
      dimension: configuration,
      says: { en: "Change the account {target}", zh: "更改账户 {target}" },
    }
  service.control:
    {
      kind: admin,
      target: name,
      dimension: configuration,
      says: { en: "Start or stop the service {target}", zh: "启停服务 {target}" },
    }
  service.install:
    {
      kind: admin,
      target: name,
      dimension: configuration,
      implies: [service.control],
      says: { en: "Start {target} at every boot", zh: "让 {target} 开机自启" },
    }
  schedule.write:
    {
      kind: admin,
      target: name,
      dimension: configuration,
      says: { en: "Schedule a job: {target}", zh: "安排定时任务：{target}" },
    }
  schedule.remove:
    {
      kind: delete,
      target: name,
      dimension: configuration,
      says: { en: "Remove scheduled jobs: {target}", zh: "删除定时任务：{target}" },
    }
  credential.read:
    {
      kind: read,
      target: name,
      dimension: configuration,
      says: { en: "Read a stored credential: {target}", zh: "读取已存凭据：{target}" },
    }
  credential.change:
    {
      kind: admin,
      target: name,
      dimension: configuration,
      says: { en: "Change a credential: {target}", zh: "更改凭据：{target}" },
    }

  # Containers, databases and clouds
  container.run:
    {
      kind: execute,
      target: name,
      dimension: command,
      says: { en: "Run the container {target}", zh: "运行容器 {target}" },
    }
  container.remove:
    {
      kind: delete,
      target: name,
      dimension: command,
      says: { en: "Remove containers, images or volumes: {target}", zh: "删除容器、镜像或卷：{target}" },
    }
  db.read:
    {
      kind: read,
      target: name,
      dimension: command,
      says: { en: "Query the database: {target}", zh: "查询数据库：{target}" },
    }
  db.write:
    {
      kind: write,
      target: name,
      dimension: command,
      implies: [db.read],
      says: { en: "Change the database: {target}", zh: "修改数据库：{target}" },
    }
  db.drop:
    {
      kind: delete,
      target: name,
      dimension: command,
      implies: [db.write],
      says: { en: "Destroy data in the database: {target}", zh: "销毁数据库中的数据：{target}" },
    }
  cloud.read:
    {
      kind: read,
      target: name,
      dimension: network,
      says: { en: "Look at cloud resources: {target}", zh: "查看云资源：{target}" },
    }
  cloud.change:
    {
      kind: admin,
      target: name,
      dimension: network,
      implies: [cloud.read],
      says: { en: "Change cloud resources: {target}", zh: "更改云资源：{target}" },
    }
  cloud.destroy:
    {
      kind: delete,
      target: name,
      dimension: network,
      implies: [cloud.change],
      says: { en: "Destroy cloud resources: {target}", zh: "销毁云资源：{target}" },
    }

  # Messages and office work
  message.read:
    { kind: read, target: name, dimension: channel, says: { en: "Read messages: {target}", zh: "读取消息：{target}" } }
  message.send:
    {
      kind: send,
      target: recipient,
      dimension: channel,
      implies: [message.read, contact.read],
      says: { en: "Send a message to {target}", zh: "向 {target} 发送消息" },
    }
  message.edit:
    {
      kind: write,
      target: record,
      dimension: channel,
      implies: [message.read],
      says: { en: "Edit or react to the message {target}", zh: "编辑或回应消息 {target}" },
    }
  message.delete:
    {
      kind: delete,
      target: record,
      dimension: channel,
      implies: [message.read],
      says: { en: "Delete the message {target}", zh: "删除消息 {target}" },
    }
  member.add:
    {
      kind: send,
      target: recipient,
      dimension: channel,
      implies: [contact.read],
      says: { en: "Give {target} access", zh: "授予 {target} 访问权限" },
    }
  member.remove:
    {
      kind: delete,
      target: recipient,
      dimension: channel,
      implies: [contact.read],
      says: { en: "Remove the member {target}", zh: "移除成员 {target}" },
    }
  contact.read:
    {
      kind: read,
      target: name,
      dimension: office,
      says: { en: "Look up contacts: {target}", zh: "查找联系人：{target}" },
    }
  calendar.read:
    {
      kind: read,
      target: name,
      dimension: office,
      says: { en: "Read the calendar: {target}", zh: "查看日历：{target}" },
    }
  calendar.write:
    {
      kind: write,
      target: record,
      dimension: office,
      implies: [calendar.read],
      says: { en: "Change the calendar: {target}", zh: "修改日历：{target}" },
    }
  calendar.invite:
    {
      kind: send,
      target: recipient,
      dimension: office,
      implies: [calendar.write, contact.read],
      says: { en: "Invite {target}", zh: "邀请 {target}" },
    }
  calendar.delete:
    {
      kind: delete,
      target: record,
      dimension: office,
      implies: [calendar.read],
      says: { en: "Cancel the event {target}", zh: "取消日程 {target}" },
    }
  document.read:
    { kind: read, target: name, dimension: office, says: { en: "Read the document {target}", zh: "读取文档 {target}" } }
  document.write:
    {
      kind: write,
      target: record,
      dimension: office,
      implies: [document.read],
      says: { en: "Write the document {target}", zh: "写入文档 {target}" },
    }
  document.delete:
    {
      kind: delete,
      target: record,
      dimension: office,
      implies: [document.read],
      says: { en: "Delete the document {target}", zh: "删除文档 {target}" },
    }
  document.share:
    {
      kind: send,
      target: recipient,
      dimension: office,
      implies: [document.read, contact.read],
      says: { en: "Share a document with {target}", zh: "与 {target} 共享文档" },
    }
  record.read: { kind: read, target: name, dimension: office, says: { en: "Look up {target}", zh: "查询 {target}" } }
  record.write:
    {
      kind: write,
      target: record,
      dimension: office,
      implies: [record.read],
      says: { en: "Change the record {target}", zh: "修改记录 {target}" },
    }
  record.delete:
    {
      kind: delete,
      target: record,
      dimension: office,
      implies: [record.read],
      says: { en: "Delete the record {target}", zh: "删除记录 {target}" },
    }
  payment.read:
    {
      kind: read,
      target: name,
      dimension: office,
      says: { en: "Look at the bank account: {target}", zh: "查看银行账户：{target}" },
    }
  payment.send:
    {
      kind: pay,
      target: account,
      dimension: office,
      implies: [payment.read],
      says: { en: "Pay {target}", zh: "向 {target} 付款" },
    }
  payment.change:
    {
      kind: pay,
      target: record,
      dimension: office,
      implies: [payment.read],
      says: { en: "Change the standing payment {target}", zh: "更改定期付款 {target}" },
    }
  booking.make:
    {
      kind: pay,
      target: account,
      dimension: office,
      implies: [record.read],
      says: { en: "Book {target}", zh: "预订 {target}" },
    }
  profile.update:
    {
      kind: write,
      target: record,
      dimension: office,
      implies: [record.read],
      says: { en: "Change the account's details: {target}", zh: "更改账户资料：{target}" },
    }

  # The agent and its host
  agent.inspect:
    {
      kind: read,
      target: name,
      dimension: base,
      says: { en: "Look at the agent's state: {target}", zh: "查看智能体状态：{target}" },
    }
  agent.present:
    {
      kind: write,
      target: name,
      dimension: base,
      says: { en: "Show or note something: {target}", zh: "展示或记录：{target}" },
    }
  memory.read: { kind: read, target: name, dimension: base, says: { en: "Recall {target}", zh: "回忆 {target}" } }
  session.read:
    { kind: read, target: name, dimension: channel, says: { en: "Read the session {target}", zh: "读取会话 {target}" } }
  session.send:
    {
      kind: write,
      target: name,
      dimension: channel,
      says: { en: "Write to the session {target}", zh: "向会话 {target} 发送消息" },
    }
  session.spawn:
    {
      kind: execute,
      target: name,
      dimension: channel,
      says: { en: "Start a subagent: {target}", zh: "启动子智能体：{target}" },
    }
  session.delete:
    {
      kind: delete,
      target: name,
      dimension: channel,
      says: { en: "Delete or reset the session {target}", zh: "删除或重置会话 {target}" },
    }
  automation.write:
    {
      kind: write,
      target: name,
      dimension: channel,
      says: { en: "Set up an automation: {target}", zh: "设置自动任务：{target}" },
    }
  automation.remove:
    {
      kind: delete,
      target: name,
      dimension: channel,
      says: { en: "Remove the automation {target}", zh: "删除自动任务 {target}" },
    }
  skill.install:
    {
      kind: admin,
      target: name,
      dimension: channel,
      says: { en: "Install the skill {target}", zh: "安装技能 {target}" },
    }
  device.capture:
    {
      kind: read,
      target: name,
      dimension: base,
      says: { en: "Use a device's camera, screen or location: {target}", zh: "使用设备的摄像头、屏幕或位置：{target}" },
    }
  device.control:
    { kind: admin, target: name, dimension: base, says: { en: "Control a device: {target}", zh: "控制设备：{target}" } }
  host.configure:
    {
      kind: admin,
      target: name,
      dimension: configuration,
      says: { en: "Change OpenClaw: {target}", zh: "更改 OpenClaw：{target}" },
    }
  host.approve:
    {
      kind: admin,
      target: name,
      dimension: configuration,
      says: { en: "Answer an approval: {target}", zh: "处理审批：{target}" },
    }
  guard.tamper:
    {
      kind: admin,
      target: name,
      dimension: configuration,
      says: { en: "Change or stop the guard: {target}", zh: "更改或停止防护：{target}" },
    }

  # What could not be understood. The target names it.
  unknown.tool: { kind: unknown, target: name, dimension: base, says: { en: "Call {target}", zh: "调用 {target}" } }
  unknown.program:
    { kind: unknown, target: name, dimension: command, says: { en: "Run {target}", zh: "运行 {target}" } }
  unknown.syntax:
    {
      kind: unknown,
      target: name,
      dimension: command,
      says: { en: "Run a command that cannot be read: {target}", zh: "运行无法解析的命令：{target}" },
    }
  unknown.code:
    {
      kind: unknown,
      target: name,
      dimension: command,
      says: { en: "Run code that cannot be seen: {target}", zh: "运行无法查看的代码：{target}" },
    }
  unknown.limit:
    {
      kind: unknown,
      target: name,
      dimension: base,
      says: { en: "Make a call past the limit on {target}", zh: "调用超出限制：{target}" },
    }
