# Programs that search, filter and convert text, documents and media.
programs:
  grep egrep fgrep zgrep ggrep pcregrep:
    operands: [text, searched]
    roles: { searched: file.read }
    output: lines
    options: &search
      -A -B -C -m --context --after-context --before-context --max-count --exclude --exclude-dir -d -D: text
      -e --regexp: { takes: text, operands: searched }
      -f --file: { takes: file.read, operands: searched }
      --include: include
      -r -R --recursive: { tags: +recursive, defaults: { searched: . } }
      -q --quiet -c --count: { roles: { searched: file.list }, output: name }
      -l -L --files-with-matches --files-without-match: { roles: { searched: file.list }, output: paths }
  rg ag ack ugrep:
    like: grep
    tags: +recursive
    options:
      -t -T --type --type-not -j -M --max-depth --max-columns -r --replace --sort --color: text
      -g --glob --iglob: include
      --pre --pager: hook
      --files: { operands: file.list, output: paths }
  sed gsed:
    operands: [sed, input]
    roles: { input: file.read }
    options:
      -e --expression: { takes: sed, operands: input }
      -f --file: { takes: file.read, operands: input }
      -i --in-place -I: { roles: { input: edited } }
  awk gawk mawk nawk:
    operands: [awk, file.read]
    options: { -F -v -i: text, -f --file: { takes: file.read, operands: file.read } }
  sd: { operands: [text, text, edited] }
  head tail: { operands: file.read, output: lines, options: { -n --lines -c --bytes --pid -s: text } }
  sort:
    operands: file.read
    output: lines
    options: { -k --key -t -S -T: text, -o --output: file.write, --compress-program: hook }
  uniq: { operands: [file.read, file.write], output: lines, options: { -f -s -w: text } }
  shuf tac: { operands: file.read, output: lines, options: { -n -i: text, -o: file.write } }
  cut paste join column: { operands: file.read, options: { -d -f -c -b -s -t --delimiter --fields: text } }
  rev: { operands: file.read, output: decoded }
  tr: { operands: text, output: lines }
  less more most nl fold fmt pr expand unexpand comm cmp diff diff3 sdiff colordiff delta difft diffstat look tsort glow zless:
    operands: file.read
    options: { -r --recursive: +recursive, -I -x --exclude --label: text }
  od hexdump hd strings: { operands: file.read, options: { -n -N -j -t -A -s -e: text } }
  xxd: { operands: [file.read, file.write], options: { -l -s -c -g: text, -r: { output: decoded } } }
  base64 base32 basenc uuencode:
    operands: file.read
    options: { -w --wrap -b: text, -o: file.write, -e: +packed, -d -D --decode: { output: decoded } }
  uudecode: { operands: file.read, output: decoded }
  md5sum md5 sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum cksum sum:
    { operands: file.list, output: name }
  iconv: { operands: file.read, options: { -f -t: text, -o: file.write } }
  dos2unix unix2dos unix2mac mac2unix: { operands: edited }
  jq gojq jaq:
    operands: [text, file.read]
    options: { --arg --argjson: { takes: text, operands: argument }, -f --from-file: file.read, --indent: text }
  yq dasel: { operands: [text, shown], options: { -i --inplace: { last: edited } } }
  json.tool: { operands: [file.read, file.write], options: { --indent: text } }
  xmllint xmlstarlet xsltproc csvcut csvlook csvstat csvgrep csvsort csvjson in2csv mlr xsv qsv datamash htmlq pup:
    { operands: shown }
  ? jo jc gron jless yj tomlq xq xml2 jp js-yaml json5 csvsql csvjoin csvstack csvformat csvclean csvtk dsq
    parquet-tools h5dump h5ls ncdump hexyl mdcat pygmentize highlight wdiff dwdiff icdiff diff-so-fancy difftastic
    interdiff filterdiff lsdiff zdiff zipcmp catdoc antiword docx2txt xlsx2csv html2text markitdown pdf2txt.py groff
    nroff mandoc ul ptx tidy
  : { operands: shown }
  zipgrep bzgrep xzgrep zstdgrep pdfgrep: { like: grep }
  rga: { like: rg }
  ghead gtail: { like: head }
  gsort: { like: sort }
  b3sum xxhsum crc32 sha3sum rhash hashdeep uchardet chardetect lizard sloccount gocloc lsar: { operands: file.list }
  apply_patch: { language: patch, operands: patch }
  cloc tokei scc ctags cscope aspell hunspell envsubst col colrm numfmt ts tldr man info apropos whatis: none
  vi vim nvim view ex ed nano pico emacs micro hx:
    operands: edited
    options: { -c --cmd --eval: { takes: text, op: unknown.code }, +*: text, "+!* +:!*": { op: unknown.code } }
  code cursor subl idea zed: { options: { --install-extension: { takes: name, op: package.install } } }

  pandoc:
    { operands: file.read, options: { -o --output: file.write, -f -t --from --to -V -M: text, -F --filter: hook } }
  pdftotext pdftoppm pdfimages pdftohtml:
    { operands: [file.read, file.write], style: words, options: { -f -l -r -enc: text } }
  pdfinfo pdffonts pdfunite pdfseparate qpdf pdftk mutool gs ocrmypdf tesseract wkhtmltopdf weasyprint libreoffice soffice: none
  latex pdflatex xelatex lualatex latexmk bibtex biber tectonic typst asciidoctor dot neato plantuml mmdc gnuplot: build.run
  ffmpeg: { style: words, operands: text, last: file.write, options: { -i: file.read } }
  ffprobe mediainfo exiftool identify convert magick mogrify montage compare sips sox lame flac cwebp optipng pngquant: none
  rsvg-convert inkscape qrencode zbarimg whisper textutil plutil: none
  ? pdftocairo pdftops ps2pdf pdfjam pdfcrop img2pdf ebook-convert ssconvert unoconv cairosvg gifsicle jpegoptim
    jpegtran oxipng avifenc dwebp vips gm exiv2 soxi mkvmerge mkvinfo gdalinfo ogrinfo d2 circo fdp sfdp twopi kpsewhich
    dvipdf dvips makeindex makeinfo rst2html perldoc
  : none
  objdump readelf nm ldd otool size strip objcopy addr2line c++filt ranlib dwarfdump patchelf binwalk r2 radare2 checksec: none
