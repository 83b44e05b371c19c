# Inputs that mean something to a function which the old source calls. Fresh inputs try them in place of a recorded value.
#
# calls    Matched against the old code, without its comments.
# values   The recorded values that it is tried on.
# texts    What takes such a value's place. VALUE stands for the value.

- calls: '/\b(strip_tags|striptags|bleach\.clean|sanitize\w*|FILTER_SANITIZE_\w+)\b/'
  values: &word '/^\w/'
  texts: ["<b>VALUE</b>", "VALUE<br>"]
- calls: '/\b(stripc?slashes|addc?slashes|\w*escape_string|quotemeta)\b/'
  values: *word
  texts: ['\VALUE', "VALUE'"]
- calls: '/\b(htmlspecialchars|htmlentities|html\.escape|cgi\.escape|escapeHtml\w*|encode_entities)\b/'
  values: *word
  texts: ['VALUE''"<&>', "VALUE&amp;é"]
- calls: '/\b(html_entity_decode|htmlspecialchars_decode|unescape\w*|decode_entities)\b/'
  values: *word
  texts: ["VALUE&amp;&#65;"]
- calls: '/\b((raw)?urldecode|unquote(_plus)?|decodeURI\w*|uri_unescape|URLDecoder)\b/'
  values: *word
  texts: ["VALUE%41+"]
- calls: '/\b([lr]?trim|[lr]?strip|chomp)\s*\(/'
  values: *word
  texts: ["\tVALUE\t"]
- calls: '/\b(nl2br|wordwrap|splitlines)\b/'
  values: *word
  texts: ["VALUE\r\nVALUE"]
- calls: '/\b(intval|floatval|is_numeric|parseInt|parseFloat|ato[ifl]|strto[dl]|to_[if])\b/'
  values: '/^\d+$/'
  texts: ["VALUEx", "+VALUE", "VALUEe1"]
# A pattern that comes from a variable. Perl's and Java's split take one, where other languages' take plain text.
- calls: '/(?<![.\w])split\s*\(?\s*\/?\$|=~\s*[ms]?\/\^?\$\w|\b(re\.(split|search|match|sub|findall|compile)|RegExp|Pattern\.compile|regcomp)\s*\(\s*\w+\s*[,)]|\b(preg_\w+|eregi?)\s*\([^,\n]{0,20}\$\w|\bString\s*\[\][^;\n]{0,80}\.split\(\s*\w/'
  values: '/^[^\w\\^[\]]$/'
  texts: ["[VALUE]", '\VALUE', "[VALUE]+"]
