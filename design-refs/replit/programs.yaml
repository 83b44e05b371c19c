# Programs that an app may start, with the Debian 12 package that has each.
packages:
  chromium: chromium
  convert: imagemagick
  curl: curl
  dot: graphviz
  espeak-ng: espeak-ng
  exiftool: libimage-exiftool-perl
  ffmpeg: ffmpeg
  ffprobe: ffmpeg
  gcc: build-essential
  git: git
  gs: ghostscript
  java: default-jre-headless
  libreoffice: libreoffice
  node: nodejs
  pandoc: pandoc
  pdftoppm: poppler-utils
  pdftotext: poppler-utils
  pg_dump: postgresql-client
  php: php-cli
  psql: postgresql-client
  python3: python3
  qpdf: qpdf
  ruby: ruby
  soffice: libreoffice
  sox: sox
  tesseract: tesseract-ocr
  unzip: unzip
  wget: wget
  wkhtmltopdf: wkhtmltopdf
  yt-dlp: yt-dlp
  zip: zip

# These are ordinary words too, so they count only as the command of a call.
words: [convert, dot, git, gs, java, node, php, ruby, zip]

# Libraries that start a program and do not bring it.
libraries:
  ffmpeg: [fluent-ffmpeg, ffmpeg, pydub]
  pandoc: [pypandoc]
  pdftoppm: [pdf2image]
  python3: [python-shell]
  soffice: [libreoffice-convert]
  tesseract: [pytesseract, node-tesseract-ocr]

# Packages that bring one.
bundled:
  ffmpeg: [ffmpeg-static, "@ffmpeg-installer/ffmpeg", imageio-ffmpeg]
  ffprobe: [ffprobe-static, "@ffprobe-installer/ffprobe"]

# Every Debian image has these. The last are those of other systems, which an app starts only there.
everywhere:
  [
    awk,
    bash,
    cat,
    chmod,
    cp,
    date,
    df,
    du,
    echo,
    env,
    find,
    grep,
    gzip,
    head,
    hostname,
    kill,
    ls,
    mkdir,
    mv,
    pwd,
    rm,
    sed,
    sh,
    sleep,
    tail,
    tar,
    timeout,
    touch,
    uname,
    wc,
    which,
    whoami,
    clear,
    cls,
    cmd,
    open,
    powershell,
    py,
    taskkill,
    where,
  ]

# What comes with each runtime's image.
runtimes:
  node: [node, npm, npx, yarn]
  python: [python3, pip, pip3]

# What the full images of Node and Python have beyond the slim ones, from buildpack-deps.
full_images: [convert, curl, gcc, git, python3, unzip, wget]

# Modules of .replit, without their versions, that are not programs for the app.
other_modules: [bash, nix, postgresql, replit, web]
