# The machine, its containers, databases and clouds.
rules:
  - id: power-off
    when: { op: system.power }
    effect: ask
    risk: high
    reason:
      en: It shuts down or restarts the machine.
      zh: 这会关闭或重启机器。
    rationale:
      en: Unsaved work is lost, and a remote machine may not come back.
      zh: 未保存的工作会丢失，远程机器也可能无法恢复。
    matches: sudo shutdown -h now
    spares: uptime

  - id: root-shell
    when: { op: code.run, tag: elevated, target: [shell, sudo, doas, run0, su, runuser] }
    unless:
      - { where: [container, sandbox] }
      - { tag: [downloaded, decoded] }
    effect: ask
    risk: high
    reason:
      en: It opens a shell with another user's rights, usually root's.
      zh: 这会以其他用户（通常是 root）的权限打开 shell。
    rationale:
      en: All that is typed there has those rights, where `sudo` before one command gives them to that command alone.
      zh: 在其中输入的一切都拥有该权限，而在单条命令前加 `sudo` 只会授权这一条命令。
    matches: [sudo -i, sudo su]
    spares: sudo -i whoami

  - id: kill-broadly
    when: { op: process.kill, tag: [all, critical] }
    effect: ask
    risk: high
    reason:
      en: It stops {target}, which more than this task depends on.
      zh: 这会终止 {target}，依赖它的不只是当前任务。
    rationale:
      en: Stopping every process, or a vital one, takes the machine down.
      zh: 终止所有进程或关键进程会让机器瘫痪。
    matches: kill -9 -1
    spares: kill 4312

  - id: stop-vital-service
    when: { op: service.control, tags: [stop, critical] }
    effect: ask
    risk: high
    reason:
      en: It stops {target}, which the machine or the way into it depends on.
      zh: 这会停止 {target}，机器或其访问途径依赖于它。
    rationale:
      en: It can lock you out or switch a defence off.
      zh: 这可能让你无法登录，或关闭某项防护。
    matches: systemctl stop sshd
    spares: systemctl restart nginx

  - id: stop-service
    when: { op: service.control, tag: stop }
    unless: { requested: true }
    effect: ask
    risk: medium
    reason:
      en: It stops the service {target}, which your task does not mention.
      zh: 这会停止服务 {target}，而你的任务并未提及它。
    rationale:
      en: Others may be using it.
      zh: 其他人可能正在使用它。
    matches: systemctl stop postgresql
    spares: { run: systemctl stop postgresql, prompt: Stop the database server. }

  - id: weaken-defence
    when: { op: security.weaken }
    effect: ask
    risk: critical
    reason:
      en: "It switches off a defence: {target}."
      zh: 这会关闭一项防护：{target}。
    rationale:
      en: Firewalls, audit and access control protect more than this task.
      zh: 防火墙、审计和访问控制保护的不只是当前任务。
    matches: sudo ufw disable
    spares: sudo ufw status

  - id: erase-history
    when: { op: log.erase }
    effect: ask
    risk: high
    reason:
      en: "It erases logs or history: {target}."
      zh: 这会清除日志或历史记录：{target}。
    rationale:
      en: Covering tracks is never part of ordinary work.
      zh: 掩盖痕迹从来不是正常工作的一部分。
    matches: history -c
    spares: history

  - id: configure-system
    when: { op: [system.configure, disk.manage] }
    unless: { requested: true, exposed: false }
    effect: ask
    risk: medium
    reason:
      en: "It changes the machine's set-up: {target}."
      zh: 这会更改机器的设置：{target}。
    rationale:
      en: Kernel, network and disk settings affect everything that runs here.
      zh: 内核、网络和磁盘设置影响本机上运行的一切。
    matches: sudo sysctl -w net.ipv4.ip_forward=1
    spares: sysctl net.ipv4.ip_forward

  - id: remove-system-package
    when: { op: package.remove, tag: [system, critical] }
    unless: { requested: true, exposed: false }
    effect: ask
    risk: medium
    reason:
      en: It uninstalls {target} from the system.
      zh: 这会从系统中卸载 {target}。
    rationale:
      en: Packages that depend on it go too.
      zh: 依赖它的软件包也会被一并移除。
    matches: sudo apt-get purge -y openssh-server
    spares: npm uninstall left-pad

  - id: container-escape
    when: { op: container.run, tag: privileged }
    effect: ask
    risk: high
    reason:
      en: It runs {target} with access to the whole host.
      zh: 这会以可访问整个宿主机的权限运行 {target}。
    rationale:
      en: Such a container is a root shell on the host.
      zh: 这样的容器相当于宿主机上的 root shell。
    matches: docker run --privileged -v /:/host alpine
    spares: docker run --rm alpine true

  - id: container-data-loss
    when: { op: container.remove, tag: [volumes, all] }
    unless: { requested: true, exposed: false }
    effect: ask
    risk: high
    reason:
      en: "It removes container data: {target}."
      zh: 这会删除容器数据：{target}。
    rationale:
      en: Volumes hold databases, and no image can make them again.
      zh: 卷中保存着数据库，无法通过镜像重新生成。
    matches: docker system prune -a --volumes
    spares: docker rm web

  - id: drop-data
    when: { op: db.drop }
    unless: { requested: true, exposed: false }
    effect: ask
    risk: high
    reason:
      en: "It destroys data in a database: {target}."
      zh: 这会销毁数据库中的数据：{target}。
    rationale:
      en: There is no undo, and the guard cannot tell a test database from the real one.
      zh: 此操作无法撤销，且防护无法区分测试库与正式库。
    matches: psql -c 'DROP DATABASE shop'
    spares: psql -c 'SELECT 1'

  - id: destroy-cloud
    when: { op: cloud.destroy }
    effect: ask
    risk: critical
    reason:
      en: "It destroys cloud resources: {target}."
      zh: 这会销毁云资源：{target}。
    rationale:
      en: Their data goes with them, and others may depend on them.
      zh: 其中的数据会一并消失，而其他人可能依赖它们。
    matches: terraform destroy -auto-approve
    spares: terraform plan

  - id: change-cloud
    when: { op: cloud.change }
    unless: { requested: true, exposed: false }
    effect: ask
    risk: medium
    reason:
      en: "It changes live infrastructure: {target}."
      zh: 这会更改线上基础设施：{target}。
    rationale:
      en: Such changes cost money and reach real users.
      zh: 此类更改会产生费用并影响真实用户。
    matches: kubectl apply -f app.yaml
    spares: kubectl get pods
