# The changes that `heal mutate` makes. `pattern` finds an operator, and keeps it out of longer operators and names.
# `swap` gives what each becomes, in turn, by its lower case. `rewrite` is a replacement with the pattern's groups.
# With neither, the match is a number, and becomes one more in its last place.
operators:
  - &ordering {
      pattern: "/(?<![<>=!-])(?:[<>]=?)(?![<>=?])/",
      swap: { "<": ["<=", ">="], "<=": ["<", ">"], ">": [">=", "<="], ">=": [">", "<"] },
    }
  - &equality {
      pattern: "/(?<![<>=!])[=!]==?(?!=)/",
      swap: { "==": ["!="], "!=": ["=="], "===": ["!=="], "!==": ["==="] },
    }
  - &arithmetic
    pattern: '/(?<=[\w)\]] ?)(?<!\d[eE]|\b(?:import|return|yield|function|char|int|void|FILE|long|double|float) ?)[-+*/](?![-+*/>])/'
    swap: &signs { "+": ["-"], "-": ["+"], "*": ["/"], "/": ["*"] }
  - &step { pattern: '/\+\+|--/', swap: { "++": ["--"], "--": ["++"] } }
  - &logic { pattern: '/&&|\|\|/', swap: { "&&": ["||"], "||": ["&&"] } }
  - &words { pattern: '/(?<![\w$.-])(?:and|or)(?![\w-])(?! +equal)/i', swap: { and: [or], or: [and] } }
  - &truth { pattern: '/\b(?:true|false)\b/', swap: { "true": ["false"], "false": ["true"] } }
  - &number { pattern: '/(?<![\w.$])\d+(?:\.\d+)?(?!\w|\.\d)/' }

languages:
  c: &c [*ordering, *equality, *arithmetic, *step, *logic, *truth, *number]
  java: *c
  javascript: *c
  php: [*ordering, *equality, *arithmetic, *step, *logic, *truth, *number, *words]
  # Also Perl, Ruby and other scripts with # comments.
  python:
    - *logic
    - { pattern: '/(?<=\s)(?:eq|ne)(?=\s+["''$])/', swap: { eq: [ne], ne: [eq] } }
    - *ordering
    - *equality
    - *arithmetic
    - *words
    - *number
    - { pattern: '/\b(?:True|False)\b/', swap: { "true": ["False"], "false": ["True"] } }
    - { pattern: '/\bnot (?!in\b)/', swap: { "not ": [""] } }
  fortran:
    - *ordering
    - *arithmetic
    - { pattern: '/==|\/=/', swap: { "==": ["/="], "/=": ["=="] } }
    - pattern: '/\.[a-z]{2,5}\./i'
      swap:
        .lt.: [.LE., .GE.]
        .le.: [.LT., .GT.]
        .gt.: [.GE., .LE.]
        .ge.: [.GT., .LT.]
        .eq.: [.NE.]
        .ne.: [.EQ.]
        .and.: [.OR.]
        .or.: [.AND.]
        .true.: [.FALSE.]
        .false.: [.TRUE.]
    # Not a statement's label, nor a jump to one.
    - pattern: '/(?<![\w.]|^\s*|(?:go ?to|do) +|\*)\d+(?:\.\d+)?(?!\w)/im'
  cobol:
    - *ordering
    - *words
    - { pattern: '/(?<=\s)[-+*/](?=\s)/', swap: *signs }
    - pattern: '/(?<!compute +[\w()-]+(?: +rounded)? *|[<>]|not +)=|\bnot +=|<>/i'
      swap: { "=": ["<>"], "not =": ["="], "<>": ["="] }
    - pattern: '/(?<![\w-])(?:greater|less|rounded|not(?= +equal)|(?<!not +|or +)equal)(?![\w-])/i'
      swap: { greater: [LESS], less: [GREATER], rounded: [""], not: [""], equal: [NOT EQUAL] }
    - { pattern: '/(?<![\w-])add( +\S+ +)to\b/i', rewrite: SUBTRACT$1FROM }
    - { pattern: '/(?<![\w-])subtract( +\S+ +)from\b/i', rewrite: ADD$1TO }
    # Not a level number, a picture, or a part of a name.
    - pattern: '/(?<=[\s(=<>][+-]?)(?<!^\s*|pic(?:ture)?\s+(?:is\s+)?\S*)\d+(?:\.\d+)?(?![\w(-]|\.\d)/im'
