# What `heal scan` looks for. A line has at most one friction of a kind: that of the first rule that finds one.
#
# pattern        Matched against the code, with comments and the insides of strings blanked. Bound every repeat that could
#                run over lines. {{NAME}} is one of the fragments.
# words          For COBOL, in place of pattern: whole words in any case, with any white space for a space. A hyphen is
#                part of a word, so \b would find ALTER in WS-ALTER-FLAG.
# reads_strings  The pattern sees the insides of strings too. It must still start in code.
# if, unless     Patterns for the match, the line before it or the code after it.
# when           A condition in src/workflows/heal/scan/rules. One that gives a sentence takes the place of `says`.
# says           What the code does. It quotes no literal, since one may be a secret.
# weight         Above 1 for a sure sign, below for an idiom.
# fold           `all` of a file's hits, or those with `equal` code, are one friction, which says how many more there are.

# How likely a kind is to hide behaviour that a rewrite would lose. A judgment, and no measurement.
risk:
  sleep: 9
  retry: 8
  workaround-comment: 8
  special-case: 8
  limit-check: 9
  silent-truncation: 6
  swallowed-error: 6
  hidden-control-flow: 6
  runtime-semantics: 5
  exit-code-contract: 5
  magic-number: 5
  platform-branch: 4
  storage-aliasing: 4
  shared-global-state: 4
  nondeterminism: 3
  other: 8

fragments:
  NUMBER: '-?(?:\d{1,30}(?:\.\d{1,40})?|\.\d{1,40})(?:\.(?![a-z]{2}))?(?:[ed][-+]?\d{1,3})?(?![\dx]|-[a-z])'
  STRING: '(?:"[^"\n]{1,80}"|''[^''\n]{1,80}'')'
  EQUALS: '(?:[=!]==?|\/=|<>|\.(?:eq|ne)\.)'
  ORDER: '(?:(?<![<>=-])[<>]=?(?![<>])|\.(?:lt|le|gt|ge)\.|\b(?:GREATER|LESS)(?:\s+THAN)?)'
  # Before a call of the built-in function, and not of a method or a definition with its name.
  PHP_CALL: '(?<![\w$>:]|function )'
  # The start of a statement, after its label.
  FORTRAN_STATEMENT: '^[ \t\d]{0,80}'
  BRACKETS: '\((?:[^()\n]|\((?:[^()\n]|\([^()\n]{0,100}\)){0,200}\)){1,600}\)'
  COBOL_EQUALS: '(?:(?<![<>])=|\bEQUALS?(?:\s+TO)?)'
  # The rest of a COBOL statement.
  OPERANDS: '(?:(?!\.(?:\s|$)|(?<![\w-])(?:ACCEPT|ADD|CALL|CLOSE|COMPUTE|CONTINUE|DELETE|DISPLAY|DIVIDE|ELSE|END-[A-Z]+|EVALUATE|EXEC|EXIT|GO|GOBACK|IF|INITIALIZE|INSPECT|MOVE|MULTIPLY|OPEN|PERFORM|READ|REWRITE|SEARCH|SET|START|STOP|STRING|SUBTRACT|UNSTRING|WHEN|WRITE)(?![\w-]))[\s\S]){0,1000}'
  NAME: '[A-Z\d][\w-]{0,62}'

sentences:
  - &sleep Waits for a set time. Something else may depend on the delay.
  - &retry Tries again after a failure. The count and the pace are behaviour.
  - &swallowed Catches an error and does nothing about it. Callers see success.
  - &exit Ends with an exit code that a calling job or script may test.
  - &platform Behaves differently by platform or version.
  - &clock Reads the clock, so its results differ from run to run.
  - &random Uses a random or per-process value, so its results differ from run to run.
  - &locale Depends on the machine's locale or time zone.
  - &global Keeps state that outlives a call and is shared between callers.
  - &alias Reads the same storage under more than one layout.
  - &special Treats one literal id, name, status or date differently from the rest.
  - &limit Fixes a limit or a rate that the code does not derive.
  - &divided Divides whole numbers, which drops the remainder.
  - &compiled Is compiled differently by platform or build option.
  - &narrowed Drops the fraction or the high part of a value, with no error.
  - &magic "Relies on an unexplained number: a limit, a rate or a machine constant."

groups:
  - languages: [c, java, php, javascript]
    rules:
      - kind: swallowed-error
        pattern: '/\bcatch\s*(\([^()]{0,200}\))?\s*\{\s*;?\s*\}/'
        says: *swallowed
      - kind: retry
        pattern: '/\b(?:for|while)\s*\((?:[^()\n]|\([^()\n]{0,100}\)){0,200}\)/'
        when: isRetryLoop
        says: *retry
      - kind: retry
        pattern: '/\bgoto\s+(retry|again|try_again)\w*/'
        says: *retry
      - kind: retry
        pattern: '/\bif\s*\([^\n{]{0,100}[<>][^\n{]{0,60}\)/'
        when: namesAttempts
        says: *retry
        weight: 0.8
      - kind: hidden-control-flow
        pattern: '/\bcase\b[^:\n;]{1,80}:(?!:)/'
        when: fallsThrough
        says: This case runs on into the next one.
      - kind: special-case
        pattern: '/\bcase\s+["'']([^"''\n]{1,80})["'']\s*:/'
        reads_strings: true
        when: isSpecialCase
        says: *special
      - kind: special-case
        pattern: '/\b(?:str(?:case|n|i)?cmp\s*\(([^,\n]{1,80}),|equals(?:IgnoreCase)?\s*\()\s*["'']([^"''\n]{1,80})["'']/'
        reads_strings: true
        when: isSpecialArgument
        says: *special
      - kind: special-case
        pattern: '/"([^"\n]{1,80})"\.equals(?:IgnoreCase)?\s*\(([^)\n]{0,80})/'
        reads_strings: true
        when: isSpecialReceiver
        says: *special

  - languages: [c, java]
    rules:
      - kind: runtime-semantics
        pattern: '/^[ \t]*(?:(?:static|private|public|protected|final)\s+){0,3}float[ \t]+([\w, \t]{1,200})[=;]/m'
        when: namesMoney
        says: Keeps money in a 32-bit float, good to seven digits. A double or a decimal gives other cents.
        weight: 1.3

  - languages: [c]
    rules:
      - kind: sleep
        pattern: '/(?<![\w.>])(?:u?sleep|nanosleep|Sleep|delay)\s*\((?!\s*(?:unsigned|int|const|void)\b)/'
        says: *sleep
      - kind: swallowed-error
        pattern: '/\bif\s*\((?:[^();]|\((?:[^();]|\([^();]{0,80}\)){0,200}\)){0,200}(?<=<\s?0|==\s?(?:-1|NULL|EOF)|!=\s?\w+|\berr\w*|\brc|\(!.{1,80})\s?\)\s*(?:\{\s*;?\s*\}|;)(?!\s*else)/'
        says: Tests for an error and does nothing about it.
      - kind: swallowed-error
        pattern: '/\(void\)\s*(?:f?write|f?read|f?close|fflush|unlink|remove|rename|system|chdir|chmod|fsync)\s*\(/'
        says: Throws away the result of a call that can fail.
        weight: 0.7
      - kind: silent-truncation
        pattern: '/\b(?:strncpy|strncat)\s*\(/'
        says: Cuts a string to fit, with no error.
      - kind: silent-truncation
        pattern: '/\((?:unsigned |signed )?(?:int|long|short|char)\)\s*\((?:[^()\n]|\([^()\n]{0,80}\)){0,120}\)/'
        if: { match: '/\d\.\d|[\w)] ?\/ ?[\w(]/' }
        says: *narrowed
      - kind: silent-truncation
        pattern: '/=\s*\((?:unsigned |signed )?(?:short|float|char|int)\)\s*[a-z]\w*\s*;/'
        says: *narrowed
        weight: 0.6
      - kind: silent-truncation
        pattern: '/\b(?:int|long)\s+\w+\s*=[^;=\n.]{1,80}\/\s*\w[^;\n.]{0,60};/'
        unless: { match: '/sizeof|\/\s*[28]\b/' }
        says: *divided
        weight: 0.7
      - kind: hidden-control-flow
        pattern: '/\b(?:sig)?(?:setjmp|longjmp)\s*\(|\bgoto\s*\*/'
        says: Jumps to a place that is chosen while it runs.
      - kind: storage-aliasing
        pattern: '/\bunion\s*\w*\s*\{/'
        says: *alias
      - kind: shared-global-state
        pattern: '/^[ \t]*static\s+(?:(?!const\b)[\w*]+\s+){1,4}\**\w+\s*(?:\[[^\]\n]{0,40}\]\s*;|=(?!\s*[{"])|;)/m'
        says: *global
      - kind: platform-branch
        pattern: '/^[ \t]*#[ \t]*(?:if|ifdef|ifndef|elif)\b.*/m'
        if:
          {
            match: '/\b_{0,2}(WIN(32|64|DOWS|CE)|MSDOS|OS2|VMS|linux|APPLE|MACH|unix|sun|SVR4|hpux|AIX|sgi|\w*BSD|CYGWIN|MINGW\d*|MSC_VER|GNUC|BORLANDC|TURBOC|WATCOMC|STDC_VERSION|x86_64|i386|arm|LP64|\w*ENDIAN|BYTE_ORDER|AMIGA|RISCOS|MACOS|MVS|vax)(_\w*)?\b/i',
          }
        unless: { match: '/_H_*\s*$/' }
        says: *platform
      - kind: magic-number
        pattern: '/^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+\(?(-?[\d.]+(?:e[-+]?\d+)?)[ULF]*\)?[ \t]*$/im'
        when: isOddLimit
        says: *limit
        weight: 0.7
      - kind: exit-code-contract
        pattern: '/\b_?exit\s*\(\s*(?!0\s*\)|EXIT_SUCCESS|int\b)[^)\s]/'
        says: *exit
      - kind: nondeterminism
        pattern: '/(?<![\w.>])(?:time\s*\(\s*(?:NULL|0|&)|(?:gettimeofday|clock_gettime)\s*\(|clock\s*\(\s*\))/'
        says: *clock
      - kind: nondeterminism
        pattern: '/(?<![\w.>])(?:rand|random|drand48|getpid)\s*\(\s*\)|\b(?:tmpnam|mks?temp)\s*\(/'
        says: *random
      - kind: nondeterminism
        pattern: '/\b(?:setlocale|localtime(?:_r)?|strcoll)\s*\(/'
        says: *locale

  - languages: [java]
    rules:
      - kind: sleep
        pattern: '/\b(?:Thread(?:\.currentThread\(\))?|TimeUnit\.\w+|[A-Z]*SECONDS|MINUTES)\s*\.\s*sleep\s*\(|\bwait\s*\(\s*\d/'
        says: *sleep
      - kind: swallowed-error
        pattern: '/\bcatch\s*\([^()]{1,200}\)\s*\{\s*\w+\.printStackTrace\(\);\s*\}/'
        says: Prints an error and goes on. Callers see success.
        weight: 0.8
      - kind: silent-truncation
        pattern: '/\((?:int|long|short|byte|float)\)\s*(?:\((?:[^()\n]|\([^()\n]{0,80}\)){0,120}\)|[\w.]+)/'
        when: isNarrowingCast
        says: *narrowed
        weight: 0.8
      - kind: silent-truncation
        pattern: '/\b(?:int|long)\s+\w+\s*=[^;=\n]{1,80}\/\s*\w[^;\n]{0,60};/'
        unless: { match: '/\/\s*2\b|\d\.\d/' }
        says: *divided
        weight: 0.7
      - kind: shared-global-state
        pattern: '/^[ \t]*(?:(?:public|private|protected)\s+)?static\s+(?!final\b|class\b)(?:volatile\s+)?[\w.]+(?:<[^;=(){}\n]{0,80}>)?(?:\[\])*\s+\w+\s*[=;]/m'
        says: *global
      - kind: platform-branch
        pattern: '/\bgetProperty\s*\(\s*"(?:os\.\w+|java\.(?:specification\.)?version|java\.vendor)"|\bIS_OS_\w+|\bseparator(?:Char)?\s*[=!]=/'
        reads_strings: true
        says: *platform
      - kind: runtime-semantics
        pattern: '/[=!]=\s*"|"\s*[=!]=/'
        says: Compares strings by identity, which holds only while they are interned.
        weight: 1.3
      - kind: runtime-semantics
        pattern: '/\bnew\s+BigDecimal\s*\(\s*\d+\.\d/'
        says: Makes a decimal from a binary fraction, with that fraction's error.
      - kind: exit-code-contract
        pattern: '/\bSystem\s*\.\s*exit\s*\(\s*(?!0\s*\))\S/'
        says: *exit
      - kind: nondeterminism
        pattern: '/\bSystem\.(?:currentTimeMillis|nanoTime)\s*\(|\bnew\s+(?:java\.util\.)?(?:Date|GregorianCalendar)\s*\(\s*\)|\bCalendar\.getInstance\b|\b(?:Local\w+|Instant|ZonedDateTime)\.now\b/'
        says: *clock
      - kind: nondeterminism
        pattern: '/\bMath\.random\b|\bnew\s+(?:Secure)?Random\s*\(\s*\)|\brandomUUID\b/'
        says: *random
      - kind: nondeterminism
        pattern: '/\b(?:Locale|TimeZone)\.getDefault\b|\bdefaultCharset\b|\.getBytes\s*\(\s*\)/'
        says: *locale

  - languages: [php]
    rules:
      - kind: sleep
        pattern: '/{{PHP_CALL}}(?:u?sleep|time_nanosleep|time_sleep_until)\s*\(/i'
        says: *sleep
      - kind: swallowed-error
        pattern: '/@[$a-z_\\][\w\\]*/i'
        says: Silences every error of this expression.
        weight: 0.7
      - kind: swallowed-error
        pattern: '/{{PHP_CALL}}(?:error_reporting)\s*\(\s*0\s*\)/i'
        says: Silences every error from here on.
      - kind: silent-truncation
        pattern: '/(?:\((?:int|integer)\)\s*|\bintval\s*)\([^;\n]{0,80}?[*/]|\bintdiv\s*\(/i'
        says: *narrowed
      - kind: hidden-control-flow
        pattern: '/\bgoto\s+\w+\s*;|(?<![\w$>:])eval\s*\(/i'
        says: Runs or jumps to code that the text does not show.
      - kind: shared-global-state
        pattern: '/\bglobal\s+\$|\bstatic\s+\$\w+|\$GLOBALS\s*\[/'
        says: *global
      - kind: platform-branch
        pattern: '/\bPHP_(?:OS(?:_FAMILY)?|(?:MAJOR_)?VERSION(?:_ID)?|SAPI|INT_SIZE)\b|\b(?:phpversion|php_uname|php_sapi_name)\s*\(/'
        says: *platform
      - kind: platform-branch
        pattern: '/\$_SERVER\s*\[\s*["'']HTTP_USER_AGENT/'
        reads_strings: true
        says: *platform
      - kind: runtime-semantics
        pattern: '/{{PHP_CALL}}(?:each|create_function|eregi?(?:_replace)?|spliti?|mysql_(?:query|connect)|[gs]et_magic_quotes_\w+)\s*\(/i'
        says: Calls a function that later versions of PHP have removed.
        weight: 1.2
      - kind: runtime-semantics
        pattern: '/\$\w+\{[^{}\n;]{1,40}\}/'
        says: Indexes a string with braces, which PHP 8 refuses.
        weight: 1.2
      - kind: runtime-semantics
        pattern: '/(?<![=!<>])(?:[=!]=\s*(?:0\b(?!\.)|["'']\d[\de.]*["'']|null\b)|==\s*(?:""|''''|false\b|true\b))/i'
        reads_strings: true
        unless: { before: '/\b(count|strlen|sizeof|str\w*cmp|ord|preg_match)\s*\(.*\)\s*$|%\s*\w+\)?\s*$/i' }
        says: 'Compares loosely: 0, "", "0", null and false can pass for one another, and PHP 8 changed which do.'
        weight: 0.6
      - kind: exit-code-contract
        pattern: '/{{PHP_CALL}}(?:exit|die)\s*\(\s*(?:[1-9]|\$\w*(?:code|status))/i'
        says: *exit
      - kind: nondeterminism
        pattern: '/{{PHP_CALL}}(?:time|microtime|date|gmdate)\s*\([^,()\n]{0,60}\)/i'
        says: *clock
      - kind: nondeterminism
        pattern: '/{{PHP_CALL}}(?:rand|mt_rand|random_int|uniqid|getmypid|shuffle|array_rand|tempnam)\s*\(/i'
        says: *random
      - kind: nondeterminism
        pattern: '/{{PHP_CALL}}(?:setlocale)\s*\(/i'
        says: *locale

  - languages: [javascript]
    rules:
      - kind: sleep
        pattern: '/(?<!function )\b(?:setTimeout|setInterval|sleep|Atomics\.wait)\s*\((?![\w, ]*\)\s*\{)/'
        says: *sleep
        weight: 0.8
      - kind: retry
        pattern: '/\bcatch\s*\([^{}]{0,60}\{[^{}]{0,300}?\bsetTimeout\s*\(/'
        says: Schedules itself again after a failure.
      - kind: swallowed-error
        pattern: '/\.catch\s*\(\s*(?:function\s*\(\w*\)|\(?\w*\)?\s*=>)\s*(?:\{\s*\}|null|undefined)\s*\)/'
        says: *swallowed
      - kind: silent-truncation
        pattern: '/~~\s*[\w(]|[*/] ?[\w.]{1,40}\)? ?\| ?0(?![\w.])|\bMath\.(?:floor|trunc)\s*\((?![^\n]{0,40}random)[^;\n]{0,80}?[*/]|\bparseInt\s*\([^,;\n()]{1,60}[*/]/'
        says: *narrowed
      - kind: hidden-control-flow
        pattern: '/(?<![\w.])(?:eval|with)\s*\(|\bnew\s+Function\s*\(/'
        says: Runs code, or resolves names, in a way that the text does not show.
      - kind: shared-global-state
        pattern: '/\b(?:window|global|globalThis)\.(?!location|on)\w+\s*=(?!=)/'
        says: *global
      - kind: shared-global-state
        pattern: '/^(?:var|let)\s+(\w+)\s*(?:=\s*(?:\d+|null|true|false)\s*)?;/m'
        when: isReassigned
        says: *global
        weight: 0.8
      - kind: platform-branch
        pattern: '/\bnavigator\.(?:userAgent|appName|appVersion|platform)\b|\bprocess\.(?:platform|versions?)\b|\bos\.platform\b|\bbrowser\.(?:msie|mozilla|safari|opera|webkit|version)\b|\bdocument\.(?:all|documentMode)\b|\bwindow\.(?:ActiveXObject|opera)\b/'
        says: *platform
      - kind: runtime-semantics
        pattern: '/\bparseInt\s*\((?:[^(),]|\([^()]{0,100}\)){1,200}\)/'
        says: Parses with no radix, so a leading 0x, and in old engines a leading 0, changes the base.
      - kind: runtime-semantics
        pattern: '/\.getYear\s*\(\s*\)/'
        says: Gives the year less 1900.
      - kind: runtime-semantics
        pattern: '/\.sort\s*\(\s*\)/'
        says: Sorts as text, numbers too.
        weight: 0.5
      - kind: runtime-semantics
        pattern: '/(?<![=!<>])[=!]=(?!=)\s*(?:0\b(?!\.)|""|''''|false\b|true\b)/'
        unless: { before: '/(length|indexOf\(.*\)|%\s*\w+\)?)\s*$/' }
        says: 'Compares loosely: 0, "", "0" and false can pass for one another.'
        weight: 0.6
      - kind: exit-code-contract
        pattern: '/\bprocess\.exit(?:\s*\(|Code\s*=(?!=))\s*(?!0\b|\))\S/'
        says: *exit
      - kind: nondeterminism
        pattern: '/\bDate\.now\b|\bnew\s+Date\b(?:\s*\(\s*\)|(?!\s*\())|\bperformance\.now\b/'
        says: *clock
      - kind: nondeterminism
        pattern: '/\bMath\.random\b|\brandom(?:UUID|Bytes)\s*\(|\bprocess\.pid\b/'
        says: *random
      - kind: nondeterminism
        pattern: '/\.toLocale\w*String\s*\(\s*\)|\.getTimezoneOffset\b/'
        says: *locale

  - languages: [python]
    rules:
      - kind: sleep
        pattern: '/(?<!def )\bsleep\s*\(/'
        says: *sleep
      - kind: retry
        pattern: '/^([ \t]*)(?:for|while)\b[^\n]{0,200}:/m'
        when: isPythonRetryLoop
        says: *retry
      - kind: retry
        pattern: '/^[ \t]*@(?:\w+\.)?(?:retry|backoff)\b/m'
        says: *retry
      - kind: swallowed-error
        pattern: '/\bexcept\b[^:\n]{0,200}:\s*(?:pass\b|continue\b|\.\.\.)|\bsuppress\s*\(/'
        says: *swallowed
      - kind: special-case
        pattern: '/\bin\s*[([{]\s*["'']([^"''\n]{1,80})["'']/'
        reads_strings: true
        when: isSpecialMember
        says: Treats a few literal ids, names or statuses differently from the rest.
      - kind: silent-truncation
        pattern: '/\bint\s*\([^()\n,]{0,80}[\w)] ?[*/] ?[\w(]|[\w)] ?\/\/=? ?(?!2\b)[\w(]/'
        says: *narrowed
      - kind: hidden-control-flow
        pattern: '/(?<![\w.]|def )(?:eval|exec|execfile)\b[ (]/'
        says: Runs code that the text does not show.
      - kind: shared-global-state
        pattern: '/^[ \t]*global[ \t]+\w/m'
        says: *global
      - kind: shared-global-state
        pattern: '/\bdef\s+\w+\s*\([^()]{0,300}?=\s*(?:\[\]|\{\})/'
        says: A default argument is one object, shared by every call.
      - kind: platform-branch
        pattern: '/\bos\.name\b|\bsys\.(?:platform|version_info|hexversion|maxunicode)\b|\bsys\.version\s*[[<>]|\bplatform\.system\b|\bsix\.PY[23]\b/'
        says: *platform
      - kind: runtime-semantics
        pattern: '/\bis(?:\s+not)?\s+(?:-?\d|[bu]?["''])/'
        says: Compares with a literal by identity, which holds only while the interpreter shares the object.
        weight: 1.3
      - kind: runtime-semantics
        pattern: '/(?<=[\w)\]] ?)\/(?!\/)=? ?(?!float|\d*\.\d|\d+\.)[\w(]/'
        when: mayDivideWhole
        says: Division drops the remainder of whole numbers in Python 2, and keeps it in Python 3.
        weight: 1.3
      - kind: runtime-semantics
        pattern: '/(?<![\w.])round\s*\(/'
        when: isPython2
        says: Halves round away from zero in Python 2, and to even in Python 3.
        weight: 1.2
      - kind: runtime-semantics
        pattern: '/\bfor\b[^\n]{1,80}?\bin\s+[\w.]+\.(?:iter(?:items|keys|values)|keys|items|values)\s*\(\s*\)|\.(?:keys|values|items)\s*\(\s*\)\s*\[/'
        when: reliesOnDictOrder
        says: Depends on the order of a dict, which changed in Python 3.7.
        weight: 0.7
      - kind: runtime-semantics
        pattern: '/\b(?:hashlib\.(?:md5|sha\d+)|base64\.\w*b64encode|zlib\.crc32)\s*\((?!\s*\)|b["'']|[^\n]{0,200}\.(?:encode|read)\()/'
        when: isPython2
        says: Takes a string's bytes as they are in Python 2. Python 3 needs an encoding, which decides the result.
      - kind: runtime-semantics
        pattern: '/\b(\w{1,60}) = (?:filter|map|zip)\((?=[\s\S]{0,300}?(?:\blen\(\1\)|\b\1\[|\bif (?:not )?\1:))|\blen\((?:filter|map|zip)\(/'
        when: isPython2
        says: Uses the result as a list. In Python 3 it is an iterator, which has no length or index and is always true.
      - kind: swallowed-error
        pattern: '/^([ \t]*)except\b[^:\n]{0,200}:[ \t]*\r?\n\1[ \t]+(?:sys\.stderr\.write\(|print *>> *sys\.stderr)[^\n;]{0,300}(?![^\n])(?!\s{1,200}(?:(?<=\n\1[ \t]+)\S|(?:sys\.)?exit\b|return\b))/m'
        says: Reports an error and carries on, so the exit code may stay 0.
      - kind: exit-code-contract
        pattern: '/(?<![\w.])(?:sys\.exit|os\._exit|exit|SystemExit)\s*\(\s*(?!0\s*\)|\))\S/'
        says: *exit
      - kind: nondeterminism
        pattern: '/\btime\.(?:time|localtime|gmtime|ctime)\s*\(\s*\)|\b(?:datetime|date)\.(?:now|utcnow|today)\s*\(/'
        says: *clock
      - kind: nondeterminism
        pattern: '/\brandom\.(?!seed)[a-z]+\s*\(|\buuid[14]\s*\(|\bos\.(?:getpid|urandom)\b/'
        says: *random
      - kind: nondeterminism
        pattern: '/\blocale\.\w+\s*\(/'
        says: *locale

  - languages: [fortran]
    rules:
      - kind: sleep
        pattern: '/\bcall\s+(?:u?sleep|sleepqq)\b/i'
        says: *sleep
      - kind: sleep
        pattern: '/{{FORTRAN_STATEMENT}}pause\b(?!\s*[=(])/im'
        says: Stops until an operator answers.
      - kind: retry
        pattern: '/{{FORTRAN_STATEMENT}}(?:do\b[^\n]{1,200}|if\s*{{BRACKETS}}\s*go\s*to)/im'
        when: countsAttempts
        says: *retry
      - kind: swallowed-error
        pattern: '/\b(?:iostat|stat)\s*=\s*(\w+)\s*[,)]/i'
        when: isUnread
        says: Asks for the error status, which stops the error from ending the program, and never reads it.
      - kind: magic-number
        pattern: '/\b(\w{1,63})(?:\(\w{1,63}\))?\s*[/=]\s*(-?\d*\.\d+(?:[de][-+]?\d+)?)(?:_\w+)?\s*(?=[/,)\n])/i'
        when: isTypedConstant
        says: A constant is typed by hand. A built-in of the same meaning may differ in its last digits.
        weight: 1.4
      - kind: silent-truncation
        pattern: '/\b(?:int|ifix|idint|aint|dint|sngl)\s*\(/i'
        says: *narrowed
        weight: 0.7
      - kind: silent-truncation
        pattern: '/(?<![\w.*/])\d+ ?\/ ?[1-9]\d*(?![\w.])/'
        if: { before: "/=/" }
        unless: { before: '/\b(data|format)\b/i' }
        says: *divided
        weight: 1.2
      - kind: hidden-control-flow
        pattern: '/\bgo\s*to\s*\(|\bassign\s+\d+\s+to\b/i'
        says: Jumps to a label that is chosen while it runs.
      - kind: hidden-control-flow
        pattern: '/\bif\s*{{BRACKETS}}\s*\d+\s*,\s*\d+\s*,\s*\d+/i'
        says: Jumps three ways, by the sign of a value.
      - kind: hidden-control-flow
        pattern: '/{{FORTRAN_STATEMENT}}entry\s+\w/im'
        says: A second way into the middle of a routine.
      - kind: hidden-control-flow
        pattern: '/{{FORTRAN_STATEMENT}}return[ \t]+[1-9]/im'
        says: Returns to a label that the caller chose.
      - kind: storage-aliasing
        pattern: '/{{FORTRAN_STATEMENT}}equivalence\s*\(/im'
        says: *alias
      - kind: shared-global-state
        pattern: '/{{FORTRAN_STATEMENT}}(?:common|save)\b(?![ \t]*[=(%])/im'
        says: *global
      - kind: shared-global-state
        pattern: '/,\s*save\b[^\n]{0,80}::/i'
        says: *global
      - kind: platform-branch
        pattern: '/^#[ \t]*(?:if|ifdef|ifndef|elif)\b/m'
        says: *compiled
      - kind: exit-code-contract
        pattern: '/\b(?:error\s+stop\b|stop[ \t]+[1-9]|call\s+exit\s*\(\s*[^0\s)])/i'
        says: *exit
      - kind: nondeterminism
        pattern: '/\bcall\s+(?:date_and_time|system_clock|cpu_time|[if]?date|i?time)\b/i'
        says: *clock
      - kind: nondeterminism
        pattern: '/\bcall\s+random_number\b|\b(?:i?rand|getpid)\s*\(/i'
        says: *random

  - languages: [cobol]
    rules:
      - kind: sleep
        pattern: '/(?<![\w-])CALL\s+["''](?:C\$SLEEP|MVSWAIT|ILBOWAT0|CEE3DLY|CEEDLYM|CBL_(?:GC|OC)_NANOSLEEP|CBL_THREAD_SLEEP|u?sleep)["'']/i'
        reads_strings: true
        says: *sleep
      - kind: sleep
        words: "EXEC CICS DELAY|CONTINUE AFTER"
        says: *sleep
      - kind: retry
        words: '(?:UNTIL|VARYING|OR|ADD 1 TO|GO TO) [\w-]{0,40}(?:RETRY|RETRIES|ATTEMPTS?|(?<![A-Z])TRIES)[\w-]*'
        says: *retry
      - kind: swallowed-error
        words: '(?<!NOT\s{1,40}(?:ON\s{1,40})?)(?:SIZE ERROR|INVALID KEY|ON EXCEPTION|ON OVERFLOW) (?:CONTINUE|NEXT SENTENCE)|WHENEVER SQLERROR CONTINUE|IGNORE CONDITION'
        says: *swallowed
      - kind: special-case
        pattern: '/(?<![\w-])88\s+([\w-]+)\s+VALUES?\s+(?:IS\s+|ARE\s+)?("[^"\n]*"|''[^''\n]*''|[-+]?\d+)(,?\s+(?:THRU|["''\d]))?/i'
        reads_strings: true
        when: isCodeValue
        says: Gives a meaning to particular values of a field.
        weight: 0.45
      - kind: special-case
        pattern: '/(?<![\w-])WHEN\s+["'']([^"''\n]{1,80})["'']/i'
        reads_strings: true
        when: isSpecialCase
        says: Treats one literal id, name or date differently from the rest.
      - kind: magic-number
        words: '({{NAME}}) PIC \S+(?: [\w-]+)?? VALUE (?:IS )?([-+]?\d*\.?\d+)'
        when: isOddLimit
        says: *limit
      - kind: magic-number
        words: '(?:MULTIPLY|BY) (\d*\.\d+)'
        when: isOddRate
        says: Relies on an unexplained rate.
        weight: 1.3
      - kind: silent-truncation
        pattern: '/(?<![\w-])(COMPUTE|MULTIPLY|DIVIDE)\s({{OPERANDS}})/i'
        when: droppedDigits
        weight: 1.5
      - kind: silent-truncation
        pattern: '/(?<![\w-])(ADD|SUBTRACT|COMPUTE|MULTIPLY)\s({{OPERANDS}})/i'
        when: mayOverflow
        says: Has no ON SIZE ERROR, so a result too big for the field loses its high digits, or its sign.
        weight: 1.2
      - kind: runtime-semantics
        pattern: '/(?<![\w-])(STRING)\s({{OPERANDS}})/i'
        when: overwritesUncleared
        says: STRING does not pad, so a shorter text keeps the end of the one put here before.
        weight: 1.3
      - kind: silent-truncation
        words: 'MOVE ({{NAME}})(?: (?:OF|IN) {{NAME}})* TO ({{NAME}})(?: (?:OF|IN) {{NAME}})*(?!\s*\()'
        when: narrowing
        fold: equal
      - kind: hidden-control-flow
        words: "ALTER {{NAME}} TO"
        says: Changes where a GO TO leads while the program runs.
        weight: 2
      - kind: hidden-control-flow
        words: 'PERFORM ({{NAME}}) (?:THRU|THROUGH) (?!\1\s)({{NAME}})'
        when: spansParagraphs
        says: Runs every paragraph between two names, whatever is put there.
      - kind: hidden-control-flow
        words: 'PERFORM ({{NAME}}) (?:THRU|THROUGH) (?!\1\s){{NAME}}'
        says: Runs every paragraph up to an exit, whatever is put there.
        weight: 0.3
        fold: all
      - kind: silent-truncation
        pattern: '/(?<![\w-])ADD\s+1\s+TO\s+({{NAME}})/i'
        when: wrapsUnreset
        says: Counts in a short field that is tested and never reset, so a long file takes it back to zero.
        weight: 1.5
      - kind: magic-number
        pattern: '/(?<![\w-])COMPUTE\s+({{NAME}})({{OPERANDS}})/i'
        when: scalesAmount
        says: Scales an amount by a number that is written into the code.
        weight: 1.3
      - kind: limit-check
        pattern: '/(?<![\w-])(?:IF|WHEN|(?<!NOT\s{1,40})INVALID\s+KEY)(?![\w-])({{OPERANDS}})/i'
        when: limitsOrRejects
        weight: 1.3
      - kind: limit-check
        pattern: '/(?<![\w-])(?:IF|WHEN|AND|OR)\s+({{NAME}})\s*(?:IS\s+)?(?:NOT\s+)?{{ORDER}} *({{NUMBER}})/i'
        when: sortsRecords
        says: Treats records differently on either side of a number. Which side the number itself falls on is behaviour.
      - kind: hidden-control-flow
        words: "NEXT SENTENCE"
        says: Jumps past the next full stop, and not to the END-IF.
      - kind: hidden-control-flow
        words: "GO(?: TO)?(?: {{NAME}}){2,40}? DEPENDING|HANDLE (?:CONDITION|AID|ABEND)"
        says: Jumps to a paragraph that is chosen while it runs.
      - kind: storage-aliasing
        words: '(?<!FILLER\s{1,40})(?:REDEFINES|RENAMES)'
        # The output map that BMS generates over each input map.
        unless: { before: '/^\s*01\s+\w{1,7}O\s+$/' }
        says: *alias
        weight: 0.7
      - kind: storage-aliasing
        words: "FILLER REDEFINES"
        unless: { after: '/^\s+\w+F\./' }
        says: *alias
        weight: 0.5
        fold: all
      - kind: storage-aliasing
        words: "COMP(?:UTATIONAL)?-3|PACKED-DECIMAL"
        says: Is stored as packed decimal, which whatever else reads the record relies on.
        weight: 0.6
      - kind: shared-global-state
        words: '(?:IS )?(?:EXTERNAL|GLOBAL)(?=\s*\.| PIC)'
        says: *global
      - kind: platform-branch
        pattern: '/(?:>>|\$)[ \t]*IF\b/i'
        says: *compiled
      - kind: exit-code-contract
        words: 'MOVE (?!0+\s|ZERO)\S{1,60} TO RETURN-CODE|COMPUTE RETURN-CODE|SET RETURN-CODE|(?:STOP RUN|GOBACK) (?:RETURNING|GIVING)|EXEC CICS ABEND'
        says: *exit
        weight: 1.3
      - kind: nondeterminism
        words: "FUNCTION (?:CURRENT-DATE|WHEN-COMPILED)|FROM (?:DATE|TIME|DAY|DAY-OF-WEEK)|CICS ASKTIME"
        says: *clock
        fold: equal
      - kind: nondeterminism
        words: "FUNCTION RANDOM"
        says: *random

  # Literals read much the same in every language.
  - languages: [fortran, c, java, php, python, javascript]
    rules:
      - kind: special-case
        pattern: '/{{EQUALS}}\s{0,60}({{STRING}})/i'
        reads_strings: true
        when: isSpecialString
        says: *special
      - kind: special-case
        pattern: "/{{EQUALS}} *({{NUMBER}})/i"
        when: isSpecialNumber
        says: *special

  - languages: [cobol]
    rules:
      - kind: special-case
        pattern: '/{{COBOL_EQUALS}}\s{0,60}({{STRING}})/i'
        reads_strings: true
        when: isSpecialCobolString
        says: *special
      - kind: special-case
        pattern: "/{{COBOL_EQUALS}} *({{NUMBER}})/i"
        when: isSpecialNumber
        says: *special

  - languages: [cobol, fortran, c, java, php, python, javascript]
    rules:
      - kind: magic-number
        pattern: '/{{ORDER}} *([1-9]\d)(?![\d.]*\d)/i'
        when: isCenturyPivot
        says: Guesses the century from a two-digit year.
        weight: 2.5
      - kind: magic-number
        pattern: "/{{ORDER}} *({{NUMBER}})/i"
        when: isLimit
        says: *magic

  - languages: [cobol, c, java, php, python, javascript]
    rules:
      - kind: magic-number
        pattern: '/(?<!\*)[*/]=? *({{NUMBER}})|(?<![\w.])(\d{0,9}\.\d{1,20}) *\*(?!\*)/i'
        when: isFactor
        says: *magic
        weight: 1.3

  - languages: [fortran]
    rules:
      - kind: magic-number
        pattern: '/(?<!\*)[*/]=? *({{NUMBER}})|(?<![\w.])(\d{1,9}\.\d{1,20}) *\*(?!\*)/i'
        when: isFactor
        says: *magic
        weight: 0.6

  - languages: [cobol, fortran, c, java, php, python, javascript]
    rules:
      - kind: magic-number
        pattern: '/(?<![=!<>/*+-])= *({{NUMBER}})[lf]? *(?=[;,)\n]|$)/i'
        when: isNamedLimit
        says: *magic
        weight: 0.9
