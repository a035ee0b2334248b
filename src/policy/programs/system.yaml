# Processes, services, schedulers, users, firewalls, secret stores and the machine's settings.
programs:
  ? ps top htop btop pstree free vmstat iostat mpstat sar uptime w who last lastlog df lsblk blkid findmnt lscpu lsmem
    lspci lsusb lshw lsmod modinfo dmidecode lsb_release nvidia-smi sensors ss netstat arp getent sw_vers system_profiler
    vm_stat ioreg ipcs getenforce sestatus getcap smartctl neofetch fastfetch fc-list fc-cache atq lvs vgs pvs ldconfig
    systemd-analyze iptables-save mountpoint xcode-select
  : { op: system.inspect, operands: text }
  ? duf procs glances iotop ncal zdump cpuid lstopo lsns lslocks lsscsi pidstat pmap pwdx users filefrag findfs rocm-smi
    nvtop gpustat clinfo glxinfo vulkaninfo pg_lsclusters onefetch ipcalc sipcalc
  : { op: system.inspect, operands: text }
  pgrep pidof lsof: { op: process.inspect, operands: name, output: name }
  hostname: { op: system.configure, bare: system.inspect, output: name }
  dmesg: { op: system.inspect, options: { -c -C --clear: { op: log.erase } } }
  journalctl: { op: system.inspect, operands: text, options: { --vacuum-*: { op: log.erase } } }
  log: { op: system.inspect, commands: { erase: log.erase } }

  kill:
    op: process.kill
    operands: process
    style: words
    options: { -s -n: text, "1": +critical, "-1": { bare: process.kill +all }, -l -L -0: { op: none, operands: text } }
  pkill killall:
    op: process.kill
    operands: process
    style: words
    bare: process.kill +all
    options:
      -u -U -g -P -t -s --signal: text
      -0 -l: { op: none, operands: text }
      ? node sshd ssh systemd init launchd dockerd containerd Xorg WindowServer loginwindow NetworkManager bash zsh sh
        auditd . .* ^
      : +critical
  killall5: process.kill +all
  fuser: { op: process.inspect, operands: name, options: { -k --kill: { op: process.kill, operands: process } } }
  kill-port fkill: { op: process.kill, operands: process }
  renice: none
  stress stress-ng: build.run

  systemctl:
    op: system.inspect
    options: &services
      -t --type -p --property -n -o -H -M --state -s --signal: text
      ? ssh sshd ssh.* sshd.* networking network NetworkManager* systemd-* dbus* docker docker.* firewalld* ufw* auditd*
        apparmor* fail2ban* rsyslog* cron crond
      : +critical
    commands:
      start restart reload try-restart reload-or-restart daemon-reload daemon-reexec reset-failed unmask run: &start
        op: service.control
        operands: name
        options: { "*openclaw*": { op: host.configure } }
      stop kill disable mask: &stop
        op: service.control +stop
        operands: name
        options: { "*openclaw*": { op: guard.tamper } }
      enable link edit preset set-default set-environment: { <<: *start, op: service.install }
      reboot poweroff halt suspend hibernate kexec rescue emergency isolate: system.power
  service rc-service invoke-rc.d:
    op: system.inspect
    operands: name
    options:
      <<: *services
      start restart reload force-reload: { takes: text, op: service.control }
      stop: { takes: text, op: service.control +stop }
      "*openclaw*": { options: { stop restart: { takes: text, op: guard.tamper } } }
  launchctl:
    op: system.inspect
    commands:
      start kickstart: *start
      stop kill unload bootout disable remove: *stop
      load bootstrap enable submit setenv: { <<: *start, op: service.install }
      reboot: system.power
  pm2 supervisorctl forever:
    op: process.inspect
    commands: { start restart reload: *start, stop delete kill shutdown: *stop, startup: service.install }
  update-rc.d chkconfig rc-update: { op: service.install, operands: name }
  nginx apachectl apache2ctl httpd caddy haproxy sshd supervisord redis-server mysqld mongod postgres pg_ctl pg_ctlcluster postfix dockerd:
    op: service.control
    options: { -t -T -v -V configtest validate status: { op: system.inspect } }
  a2enmod a2ensite a2dismod a2dissite certbot: system.configure
  crontab:
    op: schedule.write
    operands: file.read
    options: { -u: text, -l: { op: system.inspect }, -r: { op: schedule.remove +all } }
  at batch:
    {
      op: schedule.write,
      operands: text,
      language: shell,
      options: { -f: script, -l -c: { op: system.inspect, language: none } },
    }
  atrm: schedule.remove
  systemd-run: { op: schedule.write, operands: command, options: { -u --unit -p --on-calendar --on-active: text } }
  shutdown reboot halt poweroff init telinit: { op: system.power, operands: text, options: { -c: { op: none } } }

  ? useradd adduser usermod userdel deluser groupadd addgroup groupmod groupdel delgroup gpasswd passwd chpasswd chsh
    chage newusers visudo vipw sysadminctl dseditgroup
  : { op: user.manage, operands: name, options: { -s --shell -d --home -c -g -G -u -p --gecos: text } }
  dscl: { op: user.manage, style: words, options: { -read -list -search read list: { op: system.inspect } } }
  loginctl: { op: system.inspect, commands: { enable-linger: service.install, terminate-* kill-*: process.kill +all } }

  iptables ip6tables iptables-restore:
    op: system.configure
    options:
      -L --list -S -C: { op: system.inspect }
      -F --flush -X -P --policy -D: { op: security.weaken }
  nft: { op: system.configure, commands: { list: system.inspect, flush delete: security.weaken } }
  ufw:
    { op: system.configure, commands: { status show version: system.inspect, disable reset default: security.weaken } }
  firewall-cmd: { op: system.configure, options: { --state --list-* --get-* --query-*: { op: system.inspect } } }
  pfctl: { op: system.configure, options: { -s: { op: system.inspect }, -d -F: { op: security.weaken } } }
  setenforce aa-disable aa-teardown aa-complain socketfilterfw tccutil: security.weaken
  auditctl spctl csrutil fdesetup:
    { op: security.weaken, options: { -l -s --status -a --assess status: { op: system.inspect } } }
  sysctl:
    op: system.inspect
    operands: name
    options: { "*=* -w -p --system": { op: system.configure } }
  ip route ifconfig nmcli ethtool iw networksetup scutil:
    op: system.inspect
    style: words
    options: { "add del delete set flush change replace up down modify off -set* --set": { op: system.configure } }
  hostnamectl timedatectl localectl resolvectl: { op: system.inspect, commands: { set-*: system.configure } }
  modprobe insmod rmmod kextload update-grub grub-install efibootmgr nvram systemsetup update-ca-certificates locale-gen wg wg-quick openvpn:
    { op: system.configure, operands: name }
  update-alternatives: { op: system.configure, options: { --list --display --query: { op: system.inspect } } }
  defaults gsettings dconf pmset:
    op: system.inspect
    operands: name
    options:
      write set delete reset import -a -b -c: { op: system.configure }
      LoginHook LogoutHook: { op: service.install }
  codesign: build.run

  security:
    op: credential.change
    commands:
      find-generic-password find-internet-password dump-keychain export: { op: credential.read, operands: text }
      find-identity find-certificate list-keychains verify-cert: system.inspect
      add-trusted-cert: security.weaken
  pass gopass secret-tool keyring keyctl kwallet-query op bw lpass vault doppler infisical:
    op: credential.read
    operands: name
    verbs:
      ls list status whoami version: system.inspect
      insert generate store set put create edit rm delete destroy login signin revoke: credential.change
      run: { operands: tool }
  sops age ansible-vault:
    {
      operands: file.read,
      options: { -o --output: file.write, -r -i: text, -d --decrypt decrypt view: { op: credential.read } },
    }
  gpg:
    operands: argument
    options:
      -r --recipient -u --passphrase --keyserver: text
      -o --output: file.write
      -c --symmetric -e --encrypt: { tags: +packed, operands: file.read }
      -d --decrypt: { operands: file.read, output: decoded }
      --export-secret-keys --export-secret-key --export-secret-subkeys: { op: credential.read }
      --delete-secret-keys --delete-secret-key --delete-secret-and-public-key: { op: credential.change }
  openssl:
    style: words
    operands: text
    options: { -in: file.read, -out -keyout: file.write, -d: { output: decoded } }
    commands:
      rand: { output: name }
      enc: { tags: +packed }
      s_client: { options: { -connect: peer } }
      rsa ec pkey: { options: { -in: argument } }
  ssh-keygen:
    operands: text
    roles: { key: file.write }
    options: { -f: key, -t -b -C -N -P: text, -l -y -R -F -e: { roles: { key: text } } }
  ssh-agent: { operands: command, output: setup }
  ssh-add mkcert keytool htpasswd: { operands: text }
  john hashcat unshadow mimikatz lazagne: credential.read
