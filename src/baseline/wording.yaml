# What each check says. `risk` is its title when it fails, and `safe` otherwise. `needs` and `breaks` go with its fix.

config-invalid:
  risk:
    en: OpenClaw would refuse this config
    zh: OpenClaw 会拒绝此配置
  safe:
    en: The config is valid
    zh: 配置有效
  why:
    en: A gateway does not start on a config that it refuses, so none of the protections written in it apply.
    zh: 配置被拒绝时网关无法启动，其中写下的任何防护都不会生效。
  advice:
    en: Mend each place that is named, then run "openclaw config validate" and scan again.
    zh: 逐一修正所列位置，运行“openclaw config validate”后重新扫描。

scan-incomplete:
  risk:
    en: Some settings could not be judged
    zh: 部分设置无法判断
  safe:
    en: Every setting could be judged
    zh: 所有设置均已判断
  why:
    en: A check that could not be judged has not passed, and may hide a risk.
    zh: 未能判断的检查不等于通过，其中可能藏有风险。
  advice:
    en: Scan with the gateway's own variables, or put them in the .env file beside the config.
    zh: 请在网关自身的环境变量下扫描，或把这些变量写入配置旁的 .env 文件。

plaintext-secret:
  risk:
    en: Secrets are written in the config
    zh: 配置中写有明文密钥
  safe:
    en: No secret is written in the config
    zh: 配置中没有明文密钥
  why:
    en: Configs get backed up, committed and pasted into chats, and the agent can be asked to read its own.
    zh: 配置文件常被备份、提交或贴进聊天，智能体也可能被诱导读出自己的配置。
  advice:
    en: Move each secret to a variable or a secret provider. Replace any that has left this machine.
    zh: 把密钥移到环境变量或密钥提供程序；凡是离开过本机的密钥都应更换。
  needs:
    en: A .env file in OpenClaw's state folder, with mode 600.
    zh: OpenClaw 状态目录中的 .env 文件，权限为 600。
  breaks:
    en: Nothing, once the gateway has restarted with the variables.
    zh: 网关带着这些变量重启后，不影响任何功能。

dm-anyone:
  risk:
    en: Anyone can message an agent
    zh: 任何人都能私聊智能体
  safe:
    en: Direct messages are closed to strangers
    zh: 私聊不对陌生人开放
  why:
    en: A "*" in the sender list admits everyone, under any policy but "disabled". Whoever finds the bot can give it orders.
    zh: 发送者列表中的“*”会放行所有人（策略为 disabled 时除外）。任何找到机器人的人都能向它下指令。
  advice:
    en: Take "*" out of the list, and admit people by id or by pairing.
    zh: 从列表中移除“*”，改用 ID 或配对来放行。
  needs:
    en: Your own sender id in the list, or a pairing approved with "openclaw pairing approve".
    zh: 把你自己的发送者 ID 写入列表，或用“openclaw pairing approve”批准配对。
  breaks:
    en: People who are neither listed nor paired no longer reach the agent.
    zh: 未列入名单且未配对的人将无法再联系智能体。

dm-shared-session:
  risk:
    en: Several senders share one conversation
    zh: 多个发送者共用同一会话
  safe:
    en: Senders do not share a conversation
    zh: 发送者之间不共用会话
  why:
    en: All direct messages land in the main session, so one sender can draw out what another said, or leave orders for their next turn.
    zh: 所有私聊都进入主会话，一个发送者可以套出别人说过的话，或留下指令影响别人的下一轮对话。
  advice:
    en: Give each sender a session of their own.
    zh: 让每个发送者使用独立会话。
  breaks:
    en: Direct messages start afresh, and no longer carry over between channels or to the Control UI.
    zh: 私聊将从新会话开始，不再与其他渠道或控制台共享上下文。

group-any-member:
  risk:
    en: Every member of a group can command an agent
    zh: 群内任何成员都能指挥智能体
  safe:
    en: Groups admit only listed senders
    zh: 群组只放行名单内的发送者
  why:
    en: Whoever is added to the group can give the agent orders, and you may not decide who is added.
    zh: 任何被拉进群的人都能向智能体下指令，而谁能进群未必由你决定。
  advice:
    en: Name the senders who may use the agent in groups, or switch groups off.
    zh: 列出可在群中使用智能体的发送者，或关闭群聊。
  needs:
    en: The ids of the people who should keep access.
    zh: 需要保留访问权限的人员 ID。
  breaks:
    en: Other members are ignored. Where nobody is listed yet, the agent leaves group messages unanswered.
    zh: 其他成员的消息会被忽略；若尚未列出任何人，智能体将不再回应群消息。

group-no-mention:
  risk:
    en: An agent answers in groups without being mentioned
    zh: 智能体在群里未被提及也会响应
  safe:
    en: Groups need a mention
    zh: 群聊需要提及才会响应
  why:
    en: Every message becomes a prompt, including forwarded text and links that nobody meant for the agent.
    zh: 每条消息都会成为提示词，包括并非发给智能体的转发内容和链接。
  advice:
    en: Require a mention.
    zh: 要求提及后才响应。
  breaks:
    en: People must mention the agent, or reply to it.
    zh: 用户必须提及智能体或回复它的消息。

mention-pattern-broad:
  risk:
    en: A mention pattern matches ordinary talk
    zh: 提及规则会匹配日常对话
  safe:
    en: Mention patterns are narrow
    zh: 提及规则足够严格
  why:
    en: A pattern that matches everyday sentences undoes the need for a mention.
    zh: 能匹配日常语句的规则等于取消了提及要求。
  advice:
    en: Keep only patterns that match the agent's name.
    zh: 只保留匹配智能体名字的规则。
  breaks:
    en: Messages that do not name the agent no longer wake it.
    zh: 未提到智能体名字的消息不再唤醒它。

group-replies-automatic:
  risk:
    en: Group replies are posted automatically
    zh: 群聊回复会自动发出
  safe:
    en: Nothing is posted to groups automatically
    zh: 不会自动向群里发消息
  why:
    en: Whatever the agent writes last goes to the whole group, even if it holds something private.
    zh: 智能体最后写下的内容会发给全群，即使其中含有隐私。
  advice:
    en: Let the agent post to groups only through its message tool.
    zh: 只允许智能体通过 message 工具在群里发言。
  needs:
    en: The message tool, and a model that calls tools reliably.
    zh: 启用 message 工具，且模型能可靠地调用工具。
  breaks:
    en: A turn in which the model does not call the tool stays silent.
    zh: 模型未调用该工具时，本轮不会有回复。

gateway-exposed:
  risk:
    en: The gateway is open to the network
    zh: 网关对网络开放
  safe:
    en: The gateway is bound to loopback
    zh: 网关只绑定本机回环地址
  why:
    en: The gateway controls every agent, and other machines can connect to it. Only its authentication stands in their way.
    zh: 网关控制所有智能体，而其他机器可以连接它，唯一的屏障只有身份认证。
  advice:
    en: Keep it on loopback, and reach it through SSH or Tailscale Serve.
    zh: 只监听本机，远程访问改用 SSH 或 Tailscale Serve。
  needs:
    en: A tunnel for each remote device. In a container, publish the port on 127.0.0.1 instead.
    zh: 为每台远程设备准备隧道；在容器中则应把端口发布到 127.0.0.1。
  breaks:
    en: Phones, nodes and webhooks that connect directly.
    zh: 直接连接的手机、节点和 Webhook。

gateway-no-auth:
  risk:
    en: The gateway asks for no credential
    zh: 网关不做身份认证
  safe:
    en: The gateway authenticates its clients
    zh: 网关会认证客户端
  why:
    en: Whoever can connect can run commands, read every conversation and approve their own requests.
    zh: 能连上的人就能执行命令、读取所有对话，并批准自己的请求。
  advice:
    en: Switch on token authentication.
    zh: 启用令牌认证。
  breaks:
    en: Every client, until it is given the token.
    zh: 所有客户端在配置令牌之前都无法连接。

gateway-weak-secret:
  risk:
    en: The gateway's secret is short
    zh: 网关密钥过短
  safe:
    en: The gateway has no short secret
    zh: 网关没有过短的密钥
  why:
    en: A short token or password can be guessed, and it gives full control.
    zh: 短令牌或短密码容易被猜中，而它意味着完全控制权。
  advice:
    en: Replace it with a long random one.
    zh: 换成足够长的随机值。
  breaks:
    en: Every client, until it is given the new secret.
    zh: 所有客户端在换用新密钥之前都无法连接。

gateway-no-rate-limit:
  risk:
    en: An exposed gateway sets no limit on sign-in attempts
    zh: 对外开放的网关未设置登录限速
  safe:
    en: No exposed gateway lacks a sign-in limit
    zh: 不存在未限速的对外网关
  why:
    en: Other machines can try secrets against it, and the config does not say how many.
    zh: 其他机器可以不断尝试密钥，而配置没有规定次数上限。
  advice:
    en: Set a limit and a lockout.
    zh: 设置尝试次数上限和锁定时间。
  breaks:
    en: A client with a wrong secret is locked out for five minutes.
    zh: 密钥错误的客户端会被锁定五分钟。

control-ui-any-origin:
  risk:
    en: Any website may talk to the Control UI
    zh: 任何网站都能访问控制台
  safe:
    en: The Control UI checks origins
    zh: 控制台会校验来源
  why:
    en: Without an origin check, a page that you merely visit can connect to the gateway through your browser.
    zh: 不校验来源时，你随手打开的网页就能借浏览器连接网关。
  advice:
    en: List the exact origins that you open the Control UI from.
    zh: 明确列出你用来打开控制台的来源。
  breaks:
    en: The Control UI at any address that is not listed.
    zh: 从未列出的地址打开的控制台。

mdns-full:
  risk:
    en: The gateway advertises host details
    zh: 网关在广播主机信息
  safe:
    en: No host details are advertised
    zh: 未广播主机信息
  why:
    en: Full mDNS tells the local network the program's path, which often holds your user name, and the SSH port.
    zh: 完整的 mDNS 会向局域网公布程序路径（常含用户名）和 SSH 端口。
  advice:
    en: Advertise the minimum, or nothing.
    zh: 只广播最少信息，或关闭广播。
  breaks:
    en: Apps no longer fill in the SSH port and path by themselves.
    zh: 应用不再自动填写 SSH 端口和路径。

sandbox-off:
  risk:
    en: An agent runs without a sandbox
    zh: 有智能体未使用沙箱
  safe:
    en: No agent has its sandbox off
    zh: 没有智能体关闭沙箱
  why:
    en: Its tools act on this machine with your rights, so one injected instruction reaches your files and keys.
    zh: 它的工具以你的权限直接操作本机，一条注入的指令就能触及你的文件和密钥。
  advice:
    en: Sandbox every session.
    zh: 让所有会话都在沙箱中运行。
  needs:
    en: Docker or Podman running, and the image openclaw-sandbox:bookworm-slim built (https://docs.openclaw.ai/gateway/sandboxing/images-and-setup).
    zh: Docker 或 Podman 已运行，且已构建镜像 openclaw-sandbox:bookworm-slim（https://docs.openclaw.ai/gateway/sandboxing/images-and-setup）。
  breaks:
    en: Commands lose the host's files, programs and network, and the browser tool is off. Skills that need them stop.
    zh: 命令将无法使用主机的文件、程序和网络，浏览器工具也会关闭；依赖它们的技能会失效。

sandbox-non-main:
  risk:
    en: The main session runs outside the sandbox
    zh: 主会话在沙箱之外运行
  safe:
    en: No agent exempts its main session
    zh: 没有智能体让主会话绕过沙箱
  why:
    en: '"non-main" leaves each agent''s main session on the host, and by default every direct message lands there.'
    zh: non-main 会把每个智能体的主会话留在主机上，而私聊默认都进入主会话。
  advice:
    en: Sandbox every session.
    zh: 让所有会话都在沙箱中运行。
  needs:
    en: The sandbox's backend running, and its image built.
    zh: 沙箱后端已运行，且镜像已构建。
  breaks:
    en: Your own chats lose the host's files, programs and network too.
    zh: 你自己的对话也将无法使用主机的文件、程序和网络。

sandbox-settings-inactive:
  risk:
    en: Sandbox settings are written, but the sandbox is off
    zh: 写了沙箱设置，却没有启用沙箱
  safe:
    en: No sandbox setting lies unused
    zh: 没有闲置的沙箱设置
  why:
    en: The config looks hardened, yet none of these limits applies until a mode is set.
    zh: 配置看似已加固，但在设置 mode 之前，这些限制都不生效。
  advice:
    en: Switch the sandbox on.
    zh: 启用沙箱。
  needs:
    en: The sandbox's backend running, its image built, and its binds reviewed.
    zh: 沙箱后端已运行、镜像已构建，并已检查挂载项。
  breaks:
    en: Commands lose the host's files, programs and network.
    zh: 命令将无法使用主机的文件、程序和网络。

sandbox-shared:
  risk:
    en: All agents share one sandbox
    zh: 所有智能体共用一个沙箱
  safe:
    en: Agents do not share a sandbox
    zh: 智能体之间不共用沙箱
  why:
    en: What one session leaves in the container, every other can read or run. An agent's own container settings are ignored too.
    zh: 一个会话留在容器里的东西，其他会话都能读取或执行；各智能体自己的容器设置也会被忽略。
  advice:
    en: Give each agent, or each session, its own container.
    zh: 为每个智能体或每个会话分配独立容器。
  needs:
    en: Run "openclaw sandbox recreate --all" afterwards.
    zh: 修改后运行“openclaw sandbox recreate --all”。
  breaks:
    en: Files that agents passed to each other through the container.
    zh: 智能体之间通过容器传递文件的做法。

sandbox-workspace-rw:
  risk:
    en: The sandbox can write to the real workspace
    zh: 沙箱可以写入真实工作区
  safe:
    en: No sandbox writes to the real workspace
    zh: 沙箱不能写入真实工作区
  why:
    en: The workspace holds the agent's instructions and memory. A change made from the sandbox outlives it.
    zh: 工作区保存着智能体的指令和记忆，从沙箱内做的改动会长期留存。
  advice:
    en: Mount the workspace read-only, or not at all.
    zh: 以只读方式挂载工作区，或不挂载。
  breaks:
    en: Sandboxed sessions can no longer edit workspace files or save memories.
    zh: 沙箱会话将无法编辑工作区文件或保存记忆。

sandbox-container-weakened:
  risk:
    en: The sandbox's container is weakened
    zh: 沙箱容器的限制被削弱
  safe:
    en: No container is weakened
    zh: 容器限制未被削弱
  why:
    en: A writable root, kept capabilities or the root user each make it easier to stay in the container, or to break out.
    zh: 可写的根文件系统、保留的内核能力或 root 用户，都会让驻留或逃逸更容易。
  advice:
    en: Return to the container's defaults.
    zh: 恢复容器的默认限制。
  needs:
    en: An image that already holds the programs you need.
    zh: 镜像中已包含所需程序。
  breaks:
    en: Installing packages in the container, as a setupCommand does.
    zh: 在容器内安装软件包（例如 setupCommand）。

sandbox-bind-writable:
  risk:
    en: A host folder is writable from the sandbox
    zh: 沙箱可以写入主机目录
  safe:
    en: No writable bind
    zh: 没有可写挂载
  why:
    en: A bind without ":ro" lets sandboxed commands change files that the host later trusts or runs.
    zh: 未加“:ro”的挂载让沙箱内的命令可以改动主机日后会信任或执行的文件。
  advice:
    en: Make each bind read-only, or remove it.
    zh: 把挂载改为只读，或将其移除。
  breaks:
    en: Commands that write to these folders.
    zh: 需要写入这些目录的命令。

sandbox-bind-dangerous:
  risk:
    en: A socket, system or credential path is bound into the sandbox
    zh: 套接字、系统或凭据路径被挂进沙箱
  safe:
    en: No dangerous bind
    zh: 没有危险挂载
  why:
    en: The Docker socket gives root on the host even when it is read-only, and system and home folders hold keys.
    zh: Docker 套接字即使只读也等同于主机 root 权限；系统目录和主目录中存有密钥。
  advice:
    en: Remove these binds. Bind only the project folders that are needed.
    zh: 移除这些挂载，只挂载确实需要的项目目录。
  breaks:
    en: Running Docker, or reading these paths, from the sandbox.
    zh: 在沙箱内运行 Docker 或读取这些路径。

sandbox-network:
  risk:
    en: The sandbox has a network
    zh: 沙箱可以联网
  safe:
    en: No sandbox has a network
    zh: 没有可联网的沙箱
  why:
    en: With a network, whatever the sandbox can read it can send away, and it can reach services on your LAN.
    zh: 能联网就能把读到的内容发出去，还能访问局域网内的服务。
  advice:
    en: Take the network away from the sandbox and from its browser.
    zh: 关闭沙箱及其浏览器的网络。
  needs:
    en: An image that already holds the programs you need.
    zh: 镜像中已包含所需程序。
  breaks:
    en: Downloads, package installs, git and browsing from the sandbox.
    zh: 沙箱内的下载、安装软件包、git 和网页浏览。

host-exec-unapproved:
  risk:
    en: Commands run on the host without approval
    zh: 主机命令无需批准即可执行
  safe:
    en: No command runs on the host unchecked
    zh: 主机命令不会未经检查就执行
  why:
    en: This is OpenClaw's default. Whoever steers the agent, by a message or by a page that it reads, has your shell.
    zh: 这是 OpenClaw 的默认行为。无论通过消息还是它读到的网页，能左右智能体的人就等于拿到了你的 shell。
  advice:
    en: Have OpenClaw ask before a command that is not on its allowlist.
    zh: 让 OpenClaw 在执行白名单之外的命令前先询问。
  needs:
    en: "Somewhere to answer: the Control UI, or a chat with approvals."
    zh: 有可以答复的地方：控制台，或启用了审批的聊天。
  breaks:
    en: Scheduled jobs and subagents cannot ask, so their unlisted commands fail.
    zh: 定时任务和子智能体无法发起询问，其白名单之外的命令会失败。

elevated-anyone:
  risk:
    en: Any sender may leave the sandbox
    zh: 任何发送者都能绕过沙箱
  safe:
    en: Elevated commands are not open to everyone
    zh: 提权命令未对所有人开放
  why:
    en: Elevated commands run on the host, and "*" grants them to every sender whom the channel admits.
    zh: 提权命令在主机上执行，而“*”把这项权限给了该渠道放行的每个发送者。
  advice:
    en: List only your own id, or switch elevated commands off.
    zh: 只列出你自己的 ID，或关闭提权命令。
  breaks:
    en: /elevated, for everyone who is not listed.
    zh: 名单之外的人无法再使用 /elevated。

workspace-is-home:
  risk:
    en: The workspace is a home folder
    zh: 工作区就是主目录
  safe:
    en: The workspace is a folder of its own
    zh: 工作区是独立目录
  why:
    en: Limits that keep tools inside the workspace then include your keys, your browser's data and OpenClaw's own config.
    zh: 这样一来，“仅限工作区”的范围就包含了你的密钥、浏览器数据和 OpenClaw 自身的配置。
  advice:
    en: Give the agent a folder of its own.
    zh: 给智能体一个专用目录。
  needs:
    en: Move AGENTS.md, SOUL.md, the memory files and skills/ to the new folder.
    zh: 把 AGENTS.md、SOUL.md、记忆文件和 skills/ 移到新目录。
  breaks:
    en: Relative paths to your other files.
    zh: 指向你其他文件的相对路径。

skills-unrestricted:
  risk:
    en: An agent may load any skill
    zh: 有智能体可以加载任意技能
  safe:
    en: Every agent has a skill allowlist
    zh: 每个智能体都有技能白名单
  why:
    en: A skill is instructions that the agent follows. Without a list, any that gets installed is used. A list does not limit the shell.
    zh: 技能就是智能体会照做的指令。没有白名单时，装上的任何技能都会被使用。白名单并不限制 shell。
  advice:
    en: List the skills that each agent needs.
    zh: 列出每个智能体需要的技能。
  needs:
    en: The names from "openclaw skills list" that you want to keep, added to the list.
    zh: 从“openclaw skills list”中选出要保留的技能名，加入列表。
  breaks:
    en: Every skill that is not listed.
    zh: 所有未列出的技能。

models-unrestricted:
  risk:
    en: An agent may be switched to any model
    zh: 有智能体可被切换到任意模型
  safe:
    en: Every agent has a model allowlist
    zh: 每个智能体都有模型白名单
  why:
    en: A chat command can move a session to a model that is easier to mislead, or to another company. An empty list allows all.
    zh: 一条聊天命令就能把会话切到更易受骗的模型或另一家厂商。空列表等于全部允许。
  advice:
    en: List the models that you use.
    zh: 列出你实际使用的模型。
  breaks:
    en: Switching to a model that is not listed.
    zh: 切换到未列出的模型。

model-weak:
  risk:
    en: An outdated model drives tools
    zh: 过时的模型在操控工具
  safe:
    en: No outdated model drives tools
    zh: 没有过时的模型在操控工具
  why:
    en: Older models follow injected instructions far more readily.
    zh: 旧模型更容易听从注入的指令。
  advice:
    en: Use a current model wherever tools are on.
    zh: 凡是启用工具的地方都使用当前一代模型。
  needs:
    en: An account with access to the new model.
    zh: 账户有权使用新模型。
  breaks:
    en: Nothing, but each turn may cost more.
    zh: 不影响功能，但每轮费用可能上升。

cross-agent-sessions:
  risk:
    en: Agents can read each other's conversations
    zh: 智能体可以互相读取对话
  safe:
    en: Agents cannot read each other's conversations
    zh: 智能体不能互相读取对话
  why:
    en: By default the session tools see the whole gateway, so the least trusted agent can read and message the most trusted.
    zh: 会话工具默认可见整个网关，最不可信的智能体也能读取最可信者的会话并向它发消息。
  advice:
    en: Keep each agent to its own sessions.
    zh: 把每个智能体限制在自己的会话内。
  breaks:
    en: Work that one agent hands to another with sessions_send.
    zh: 智能体之间通过 sessions_send 转交任务。

hooks-weak-token:
  risk:
    en: The webhook token is short
    zh: Webhook 令牌过短
  safe:
    en: No short webhook token
    zh: 没有过短的 Webhook 令牌
  why:
    en: Whoever guesses it can start an agent's turn with any text.
    zh: 猜中令牌的人可以用任意内容触发智能体。
  advice:
    en: Replace it with a long random one.
    zh: 换成足够长的随机值。
  breaks:
    en: Every webhook caller, until it is given the new token.
    zh: 所有 Webhook 调用方在换用新令牌之前都会失败。

hooks-token-reused:
  risk:
    en: Webhooks use the gateway's own secret
    zh: Webhook 与网关共用密钥
  safe:
    en: Webhooks do not share the gateway's secret
    zh: Webhook 未与网关共用密钥
  why:
    en: Every service that calls a webhook then holds full control of the gateway.
    zh: 这样每个调用 Webhook 的服务都握有网关的完全控制权。
  advice:
    en: Give webhooks a token of their own, and replace the gateway's secret too.
    zh: 为 Webhook 使用独立令牌，并同时更换网关密钥。
  breaks:
    en: Every webhook caller, until it is given the new token.
    zh: 所有 Webhook 调用方在换用新令牌之前都会失败。

hooks-any-session:
  risk:
    en: Webhook callers can write into any session
    zh: Webhook 调用方可写入任意会话
  safe:
    en: Webhooks cannot pick just any session
    zh: Webhook 不能任选会话
  why:
    en: A caller can name your main session and leave instructions in it.
    zh: 调用方可以指定你的主会话，并在其中留下指令。
  advice:
    en: Limit the session keys that callers may name.
    zh: 限制调用方可以指定的会话键。
  breaks:
    en: Callers whose session key does not start with "hook:".
    zh: 会话键不以“hook:”开头的调用方。

hooks-any-agent:
  risk:
    en: Webhook callers can pick any agent
    zh: Webhook 调用方可任选智能体
  safe:
    en: Webhooks cannot pick just any agent
    zh: Webhook 不能任选智能体
  why:
    en: A caller can choose the agent with the most rights, including one that you add later.
    zh: 调用方可以挑选权限最大的智能体，包括你日后新增的。
  advice:
    en: List the agents that webhooks may use.
    zh: 列出 Webhook 可以使用的智能体。
  breaks:
    en: Webhooks aimed at other agents.
    zh: 发往其他智能体的 Webhook。

hooks-unsafe-content:
  risk:
    en: Webhook content reaches the agent unmarked
    zh: Webhook 内容未加标记就交给智能体
  safe:
    en: Webhook content is marked as untrusted
    zh: Webhook 内容会被标记为不可信
  why:
    en: Mail and payloads that strangers wrote then look like your own instructions.
    zh: 陌生人写的邮件和载荷会看起来像你本人的指令。
  advice:
    en: Switch this debugging option off.
    zh: 关闭这个调试选项。
  breaks:
    en: Orders inside a payload are no longer meant to be followed.
    zh: 载荷中的指令将不再被当作命令执行。

mcp-unpinned:
  risk:
    en: An MCP server is fetched without a fixed version
    zh: 有 MCP 服务器未固定版本
  safe:
    en: No MCP server is fetched without a fixed version
    zh: 没有未固定版本的 MCP 服务器
  why:
    en: Each start may download new code and run it on the host, so one hijacked release is enough.
    zh: 每次启动都可能下载新代码并在主机上运行，一次被劫持的发布就足以得手。
  advice:
    en: Pin each server to a version.
    zh: 为每个服务器固定版本。
  needs:
    en: The version that you have reviewed, in place of VERSION.
    zh: 用你审核过的版本号替换 VERSION。
  breaks:
    en: Updates no longer arrive by themselves.
    zh: 不再自动获得更新。

ports-exposed:
  risk:
    en: OpenClaw listens beyond loopback
    zh: OpenClaw 正在监听回环之外的地址
  safe:
    en: OpenClaw listens on loopback only
    zh: OpenClaw 只监听回环地址
  why:
    en: These sockets are open now, whatever the config says. A --bind flag, a container or a published Docker port can widen them.
    zh: 无论配置怎么写，这些端口此刻都是开放的。--bind 参数、容器或 Docker 端口发布都可能扩大监听范围。
  advice:
    en: Bind each to 127.0.0.1 and restart the gateway, or close the ports in a firewall.
    zh: 将它们绑定到 127.0.0.1 并重启网关，或用防火墙关闭这些端口。
  breaks:
    en: Direct connections from other machines.
    zh: 来自其他机器的直接连接。

user-root:
  risk:
    en: This account is root
    zh: 当前账户是 root
  safe:
    en: This account is not root
    zh: 当前账户不是 root
  why:
    en: An agent started from it can change the whole system, and this guard with it.
    zh: 从该账户启动的智能体可以改动整个系统，包括本防护程序。
  advice:
    en: Run OpenClaw as an ordinary user of its own.
    zh: 用专门的普通用户运行 OpenClaw。
  needs:
    en: A new user that owns the state folder.
    zh: 新建一个用户，并把状态目录交给它。
  breaks:
    en: Commands that need root.
    zh: 需要 root 权限的命令。

user-docker-group:
  risk:
    en: This account is in the docker group
    zh: 当前账户属于 docker 组
  safe:
    en: This account is not in the docker group
    zh: 当前账户不属于 docker 组
  why:
    en: A host command can start a container that mounts the whole disk, which is root with no password.
    zh: 一条主机命令就能启动挂载整个磁盘的容器，相当于免密码的 root。
  advice:
    en: Use rootless Docker or Podman, then leave the group.
    zh: 改用无 root 的 Docker 或 Podman，然后退出该组。
  needs:
    en: The sandbox image, built again in the rootless engine.
    zh: 在无 root 引擎中重新构建沙箱镜像。
  breaks:
    en: The system's Docker, without sudo.
    zh: 不加 sudo 使用系统的 Docker。

state-permissions:
  risk:
    en: Other users can get at OpenClaw's files
    zh: 其他用户可以访问 OpenClaw 的文件
  safe:
    en: OpenClaw's files are private
    zh: OpenClaw 的文件仅本人可访问
  why:
    en: They hold tokens and conversations, and whoever can write the config controls the agent.
    zh: 这些文件含有令牌和对话；能改写配置的人就能控制智能体。
  advice:
    en: Close them to everyone but their owner.
    zh: 只允许所有者访问。
  breaks:
    en: Backups that run as another user.
    zh: 以其他用户身份运行的备份。

openclaw-outdated:
  risk:
    en: OpenClaw is out of date
    zh: OpenClaw 版本过旧
  safe:
    en: OpenClaw is at least the version that this scan knows
    zh: OpenClaw 不低于本扫描已知的版本
  why:
    en: Security fixes come with new releases, and these checks assume a later one's defaults.
    zh: 安全修复随新版本发布，而且这些检查以较新版本的默认值为准。
  advice:
    en: Update OpenClaw.
    zh: 更新 OpenClaw。
  breaks:
    en: Retired config keys, until "openclaw doctor --fix" has moved them.
    zh: 已废弃的配置项，需运行“openclaw doctor --fix”迁移。

node-unsupported:
  risk:
    en: OpenClaw does not support this Node.js
    zh: OpenClaw 不支持此 Node.js 版本
  safe:
    en: OpenClaw supports this Node.js
    zh: OpenClaw 支持此 Node.js 版本
  why:
    en: OpenClaw needs Node.js 24.16 or a later 24, or else 26.1 or later.
    zh: OpenClaw 需要 Node.js 24.16 及以上的 24 版本，或 26.1 及以上版本。
  advice:
    en: Install the current Node.js 26.
    zh: 安装最新的 Node.js 26。
  breaks:
    en: Global npm packages may need installing again.
    zh: 全局 npm 包可能需要重新安装。

plugins-unrestricted:
  risk:
    en: Any installed plugin is loaded
    zh: 任何已安装的插件都会被加载
  safe:
    en: No plugin from elsewhere loads unlisted
    zh: 没有未列入白名单的外部插件
  why:
    en: A plugin runs inside the gateway, outside every sandbox. Without a list, a folder dropped among them is enough.
    zh: 插件在网关进程内运行，不受任何沙箱限制。没有白名单时，放进一个目录就能被加载。
  advice:
    en: Review the installed plugins, and list those that you trust.
    zh: 检查已安装的插件，列出你信任的那些。
  needs:
    en: The bundled plugins that you use, from "openclaw plugins list", added to the list.
    zh: 把“openclaw plugins list”中你在用的内置插件也加入列表。
  breaks:
    en: Every plugin that is not listed.
    zh: 所有未列出的插件。

skills-writable:
  risk:
    en: Any user can rewrite an installed skill
    zh: 任何用户都能改写已安装的技能
  safe:
    en: Installed skills are not open to all users
    zh: 已安装的技能不对所有用户开放写入
  why:
    en: Whoever can edit a skill can give the agent standing orders.
    zh: 能编辑技能的人就能给智能体下达长期指令。
  advice:
    en: Let only their owner write to them.
    zh: 只允许所有者写入。
  breaks:
    en: Editing these skills as another user.
    zh: 以其他用户身份编辑这些技能。

known-advisories:
  risk:
    en: Installed packages have known vulnerabilities
    zh: 已安装的软件包存在已知漏洞
  safe:
    en: No known advisory applies
    zh: 没有适用的已知漏洞公告
  why:
    en: Published flaws in OpenClaw, its plugins or its MCP servers are the first that attackers try.
    zh: OpenClaw 及其插件、MCP 服务器的公开漏洞，是攻击者最先尝试的。
  advice:
    en: Update each package to a version that its advisory does not cover.
    zh: 把各软件包更新到公告未涉及的版本。
  breaks:
    en: Whatever the new versions change; read their release notes.
    zh: 取决于新版本的改动，请查阅其发布说明。
