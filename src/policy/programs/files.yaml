programs:
  cat: { operands: file.read }
  ls: { operands: file.list }
  rm: { operands: file.delete }
  touch: { operands: file.create }
  wipefs: { operands: disk.wipe }
  echo: {}
