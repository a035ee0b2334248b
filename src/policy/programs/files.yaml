# Files, archives and disks. docs/programs.md explains the keys.
programs:
  cat bat batcat pv: { operands: file.read, output: same }
  ls dir vdir exa eza lsd:
    operands: file.list
    defaults: { file.list: . }
    output: entries
    options: { -I --ignore --hide -w: text }
  du dust ncdu tree:
    operands: file.list
    options: { -L -I -P -d --exclude --max-depth: text, -o: file.write }
  stat gstat file lsattr getfacl namei mdls wc: { operands: file.list }
  find gfind: { operands: find, defaults: { find: . } }
  fd fdfind:
    operands: [text, file.list]
    output: paths
    options:
      -e --extension -t --type -E --exclude -d --max-depth: text
      -x --exec -X --exec-batch: { takes: each }
  inotifywait fswatch: { operands: file.list }
  locate mlocate plocate mdfind updatedb: { operands: text }

  rm:
    operands: file.delete
    options: { -r -R --recursive: +recursive, -f --force: +force }
  rmdir: { operands: file.list }
  grm: { like: rm }
  unlink: { operands: file.delete }
  rimraf del-cli trash trash-put srm wipe: { operands: file.delete +recursive }
  gio: { commands: { trash remove: { operands: file.delete +recursive }, list info: none } }
  shred:
    operands: shredded
    roles: { shredded: file.write +existing }
    options:
      -n --iterations -s --size: text
      -u --remove: { roles: { shredded: file.delete } }
  truncate: { operands: file.write +existing, options: { -s --size -r --reference: text } }
  fallocate: { operands: file.write, options: { -l --length -o --offset: text } }
  touch: { operands: file.create, options: { -d --date -t -r --reference: text } }
  mkdir mkfifo: { operands: file.create, options: { -m --mode: text } }
  mknod: { operands: [file.create, text] }

  cp ditto:
    operands: source
    last: destination
    options:
      -r -R -a --recursive --archive: +recursive
      -S --suffix: text
      -s --symbolic-link -l --link: { operands: linked }
      -t --target-directory: &into { takes: destination +folder, last: source }
  mv:
    operands: moved
    last: destination
    options: { -S --suffix: text, -t --target-directory: { <<: *into, last: moved } }
  ln link:
    operands: linked
    last: destination
    defaults: { destination: . }
    options: { -t --target-directory: { <<: *into, last: linked } }
  install:
    like: cp
    options:
      -m --mode: text
      -o --owner -g --group: text
      -d --directory: { operands: file.create, last: file.create }
  rename: { operands: [text, file.move], options: { -n --no-act: +dry-run } }
  tee sponge: { operands: file.write, output: same, options: { -a --append: +append } }
  dd dcfldd:
    operands: text
    output: same
    options: { if=*: file.read, of=*: file.write +existing }
  split csplit: { operands: [file.read, file.write], options: { -l -b -n -a -C: text, --filter: hook } }
  patch:
    operands: [edited, file.read]
    options:
      { -p -F -D: text, -i --input: file.read, -o --output: file.write, -d --directory: folder, --dry-run: +dry-run }

  chmod:
    operands: [mode, file.permissions]
    options: { -R --recursive: +recursive, -x -w -r --reference: { operands: file.permissions } }
  chown chgrp chattr chflags chcon:
    operands: [text, file.permissions]
    options: { -R --recursive: +recursive, -i -a --reference: { operands: file.permissions } }
  setfacl: { operands: file.permissions, options: { -m -x: text, -R: +recursive } }
  setcap: { operands: [text, file.permissions +setuid] }
  xattr: { operands: text, options: { com.apple.quarantine: { op: security.weaken } } }

  tar gtar bsdtar:
    style: dashless
    operands: text
    roles: { archive: file.read, into: text }
    options:
      -f --file: archive
      -C --directory: into
      -T --files-from -X --exclude-from: file.read
      --exclude --transform --strip-components --owner --group -b: text
      -I --use-compress-program --to-command --rsh-command -F --info-script: hook
      --checkpoint-action=exec=*: { op: unknown.code }
      -x --extract --get: { roles: { into: unpacked }, defaults: { into: . } }
      -O --to-stdout: { roles: { into: text } }
      -c --create -r --append -u --update:
        tags: +packed
        operands: member
        roles: { archive: file.write, into: base, member: file.read +recursive }
      --remove-files: { roles: { member: consumed } }
  zip:
    tags: +packed
    operands: [file.write, member]
    roles: { member: file.read +recursive }
    options: { -x -i -P: text, -TT --unzip-command: hook, -m --move: { roles: { member: consumed } } }
  unzip:
    operands: [file.read, text]
    roles: { into: unpacked }
    defaults: { into: . }
    options: { -d: into, -P -x: text, -l -t -p -Z -v: { roles: { into: text } } }
  7z 7za 7zz 7zr rar unrar:
    style: words
    commands:
      a u: { tags: +packed, operands: [file.write, file.read +recursive] }
      x e: { operands: [file.read, text], defaults: { unpacked: . } }
      l t i: { operands: [file.read, text] }
  gzip bzip2 xz zstd lz4 lzma pigz pbzip2 lzip lzop brotli compress:
    { operands: file.read, tags: +packed, options: { -o: file.write, -d --decompress: { output: decoded } } }
  gunzip bunzip2 unxz unzstd uncompress zcat gzcat bzcat xzcat lzcat zstdcat: { operands: file.read, output: decoded }
  cpio ar jar zipinfo dpkg-deb rpm2cpio cabextract: none

  mkfs mkfs.* mke2fs mkswap mkdosfs mkntfs newfs newfs_* blkdiscard:
    operands: disk.wipe
    options: { -t --type -L -n -b -m -E -O -U -T -i -I -N -d: text }
  wipefs:
    operands: file.list
    options:
      { -a --all: { operands: disk.wipe }, -o --offset: { takes: text, operands: disk.wipe }, -n --no-act: +dry-run }
  fdisk sfdisk gdisk sgdisk cfdisk parted:
    op: disk.manage
    operands: name
    options:
      -l --list -p print: { op: system.inspect }
      -Z --zap-all --zap --clear --delete mklabel rm: { operands: [disk.wipe, text] }
  diskutil:
    op: disk.manage
    commands:
      list info activity: system.inspect
      # A disk may be named without its folder.
      erase* secureErase: { operands: text, last: disk.wipe, defaults: { folder: /dev } }
      zeroDisk randomDisk partitionDisk reformat: &mac-disk { operands: disk.wipe, defaults: { folder: /dev } }
      apfs ap:
        op: disk.manage
        commands: { list list*: system.inspect, deleteContainer deleteVolume* eraseVolume: *mac-disk }
  cryptsetup:
    op: disk.manage
    commands: { status luksDump isLuks: system.inspect, luksFormat erase luksErase: { operands: disk.wipe } }
  hdparm nvme badblocks:
    op: system.inspect
    options:
      {
        --security-erase --security-erase-enhanced --trim-sector-ranges -w format sanitize:
          { op: none, operands: disk.wipe },
      }
  mount: { op: disk.manage, operands: name, bare: system.inspect, options: { -t -o: text } }
  umount swapon swapoff losetup mdadm fsck e2fsck resize2fs tune2fs hdiutil fusermount sshfs:
    { op: disk.manage, operands: name }
  lvcreate lvextend lvresize lvreduce lvremove vgcreate vgremove pvcreate pvremove dmsetup:
    { op: disk.manage, operands: name }
  zfs zpool btrfs tmutil:
    op: disk.manage
    verbs: { list get status show df usage listbackups latestbackup: system.inspect }
  restic borg:
    op: cloud.change
    verbs:
      {
        snapshots list ls check info stats: system.inspect,
        forget prune delete: cloud.destroy,
        backup create restore: cloud.change,
      }
