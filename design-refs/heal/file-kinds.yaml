# What `heal scan` makes of a file that is in none of its seven languages. The first row that fits decides.
#
# name     A pattern for the file's path.
# content  A pattern for its first 4 KB, for a command or a library member that was saved with no such ending.
# as       jcl and bms are read. A document is not listed. Any other goes into `left_out`, under this word.
# member   Programs and jobs name such a file by its name without the ending.
#
# An other_language program must be healed or left out of scope, as a scanned one must. Scripts, jobs and SQL need not,
# since they mostly start or feed the programs.
kinds:
  - {
      as: jcl,
      name: '/\.(jcl|job|prc|proc)$/i',
      content: '/^\/\/[A-Z$#@][\w$#@]{0,7} +(JOB|PROC|EXEC +PGM=\S+)(\s|$)/m',
    }
  - { as: bms, name: '/\.bms$/i', content: '/^\w{1,8} +DFHMSD /m' }
  - { as: other_language, name: '/\.(asm|pl[1i]|rexx|rpg(le)?|sqlrpgle)$/i', member: true }
  - as: other_language
    name: '/\.(ad[bs]|aspx?|bas|cc|cfm|cgi|cpp|cs|cxx|go|groovy|hpp|inc|jsp|kt|lua|pas|pl|pm|rb|rs|scala|swift|tcl|tsx?|vbs?)$/i'
  - { as: document, name: '/\.(md|rst|adoc|pdf|docx?|png|jpe?g|gif|svg|ico|drawio)$|(^|\/)\.[^/]*$/i' }
  - { as: database_definition, name: '/\.dcl$/i', member: true }
  - { as: database_definition, name: '/\.(sql|ddl|dbd|psb)$/i' }
  - { as: cics_definition, name: '/\.csd$/i' }
  - { as: assembler_macro, name: '/\.mac$/i' }
  - { as: control_cards, name: '/\.(ctl|cntl)$/i' }
  - { as: schedule, name: '/\.(ca7|controlm)$/i' }
  - { as: script, name: '/\.(sh|bash|ksh|bat|cmd|ps1|awk)$/i' }
  - { as: archive, name: '/\.(zip|jar|war|tar|t?gz)$/i' }
  - { as: script, content: '/^#!.*\b((ba|da|[kzc])?sh|g?awk|make)\b/' }
  - { as: other_language, content: '/^#! *\/|^<\?php/' }
  - { as: other_language, content: '/^.{0,7} *(IDENTIFICATION|ID) +DIVISION *\./im', member: true }
