import { isSecretVariable } from "./names.ts";

/** Where in a statement a value stands. */
export interface Place {
  /** The text on each side of the expression that gives the value. */
  before: string;
  after: string;
  /** The variable, key or parameter that gets it. */
  assignedTo: string | undefined;
  /** It is only a part or a test of what is assigned. */
  isJoined: boolean;
}

const REACH = 300;
/** Read backwards from a name: what only reads a variable, reaches a member, converts text or puts it in a string. */
const OPENERS = [
  /[\w$]{1,60}(\(\))?(\??\.|::|->)$/,
  /(\b(str|String|bytes|Buffer\.from|encode|encodeURIComponent|quote(_plus)?|QueryEscape|SecretStr)|\[\]byte)\(\s*$/,
  /(\bf?["'`])?[$#]?\{$|["'`]\$\{$|\$$/,
];
/** Before a variable's name in quotes, any call or index reads it. */
const READER = /[\w$]{1,60}(<\w+>)?[([]\s*["']$/;
const CONVERSION =
  /^(!(?!=)| as string|\??\.(encode|strip|trim|toString|getBytes|toCharArray|unwrap|get_secret_value)\([^()]*\))*/;
const FALLBACK = /([\w$.]+(\([^()]*\)|\[[^\]]*\])?\s*(\|\||\?\?|\bor)\s*)*$/;
const ASSIGNED =
  /([A-Za-z_][\w-]*)["']?\]?(\s*:\s*[A-Za-z][\w.<>[\] |]{0,40}(?==)|\s+string|, (?:ok|err|_)(?= :?=))?\s*((:=|=>|(?<![=!<>])=)\s*|:[ \t]*)$/;
/** `{ DB_LOGIN: login } = process.env`, and Spring's `@Value("${DB_LOGIN}") String login`. */
const RENAMED = /^\s*:\s*(\w+)(?=[^{}]*\}\s*=[^=>])|^\)\s+(?:\w+\s+){1,3}(\w+)\s*[;,)]/;
const ENDS = /^[ \t]*([,;)}\]\r\n]|\|\||\?\?|or\b|#|\/\/|$)/;

const HEADER = String.raw`([hH]eaders?\b|\bgetHeader\b|\bHTTP_[A-Z]|\breq(uest)?\.get\(|[aA]uthorization)`;
/** What comes just before a secret: a scheme of authorization, the user in a URL, or a parameter of one. */
const BEFORE_SECRET =
  /\b(Bearer|Basic|Token) (["'`]\s*[+.]\s*)?$|[?&](key|token|secret|password|api_?key|access_token)=(["'`]\s*\+\s*)?$/i;
const URL_USER = /:\/\/[^\n/@]{0,120}:(["'`]\s*[+.]\s*)?$/;
const URL_HOST = /^(\s*[+.]\s*["'`])?@/;
const SECRET_HEADER = /["'](x-[\w-]*(key|token|secret|auth)[\w-]*|(proxy-)?authorization|api-key)["']\]?\s*[:=,]\s*$/i;
/** The calls that take a secret, and the position of that argument. */
const CALLS: [callee: RegExp, position: number][] = [
  [/(jwt|jws|jose|jsonwebtoken)\.(sign|verify|encode|decode)$|jwtVerify$|createHmac$|hmac\.New$/i, 1],
  [/create(De)?[cC]ipheriv$|(BasicAuth|DigestAuth|UserPassword|\.login|\bauth=)$/, 1],
  [/hmac\.(new|digest)$|(Fernet|Serializer|Signer|SignedString|SecretKeySpec|HMAC\d+|signWith|hmacShaKeyFor)$/, 0],
  [
    /(Stripe|cookieParser|WebClient|\.auth|[sS]et_?(Password|Api_?Key|Token|Secret)|[wW]ith(Password|APIKey|Token))$/i,
    0,
  ],
  [/\.(password|token|apiKey|secret)$/, 0],
  [/(getConnection|constructEvent|construct_event|hash_hmac|new PDO|mysqli_connect|new Sequelize)$/, 2],
];
const SAFE_COMPARISON = /(compare_digest|timingSafeEqual|ConstantTimeCompare|hash_equals|secure_compare)$/;
const FORMAT_SLOT = /%[sv]|\{\}/g;

/** The place of the value whose name, or whose variable's name, is at these offsets. */
export function placeOf(text: string, start: number, end: number): Place {
  let before = text.slice(Math.max(0, start - REACH), start);
  let after = text.slice(end, end + REACH);
  const opened = (pattern: RegExp) => {
    const [opener] = pattern.exec(before.slice(-80)) ?? [];
    if (!opener) return false;
    before = before.slice(0, -opener.length);
    if (/[([]\s*["']?$/.test(opener)) after = after.replace(/^([^()[\]]|\([^()]*\))*[)\]]/, "");
    if (opener.endsWith("{")) after = after.replace(/["'`]/.test(opener) ? /^[^{}]*\}["'`]?/ : /^[^{}]*\}/, "");
    return true;
  };
  const renamed = RENAMED.exec(after)?.[1];
  opened(READER);
  while (OPENERS.some(opened));
  after = after.replace(CONVERSION, "");
  const assignedTo = renamed ?? RENAMED.exec(after)?.[2];
  if (assignedTo) return { before, after, assignedTo, isJoined: false };
  const left = before.slice(-120).replace(FALLBACK, "");
  return { before, after, assignedTo: ASSIGNED.exec(left)?.[1], isJoined: !ENDS.test(after) };
}

export function isSecretPlace({ before, after, assignedTo = "", isJoined }: Place): boolean {
  if (!isJoined && (isSecretVariable(assignedTo) || /^(key|auth)$/.test(assignedTo))) return true;
  if (before.endsWith(":") && /\bBasic |\b(btoa|b64encode|Buffer\.from)\(.*$/.test(before.slice(-100))) return true;
  if (BEFORE_SECRET.test(before) || SECRET_HEADER.test(before)) return true;
  if (URL_USER.test(before) && URL_HOST.test(after)) return true;
  const { callee, earlier } = enclosingCall(before);
  if (CALLS.some(([pattern, position]) => position === earlier.length && pattern.test(callee))) return true;
  return SAFE_COMPARISON.test(callee) || isFormattedSecret(callee, earlier) || isComparedWithHeader(before, after);
}

/** `Sprintf("postgres://%s:%s@%s", user, password, host)`, and the same with Python's `%` and `format`. */
function isFormattedSecret(callee: string, earlier: string[]): boolean {
  const isMethod = /["']\s*(%|\.format)$/.test(callee);
  const [format = "", position] = isMethod ? [callee, earlier.length] : [earlier[0], earlier.length - 1];
  const slot = [...format.matchAll(FORMAT_SLOT)][position];
  if (!slot) return false;
  const [before, after] = [format.slice(0, slot.index), format.slice(slot.index + slot[0].length)];
  return BEFORE_SECRET.test(before) || /\bpassword=$/i.test(before) || (before.endsWith(":") && after.startsWith("@"));
}

/** Directly, or through a variable that was just given a header. Those that say where a request is from are no secrets. */
function isComparedWithHeader(before: string, after: string): boolean {
  const other =
    /([^\n&|]{1,120}?)\s*([!=]==?|\.equals\()\s*$/.exec(before.slice(-140))?.[1] ??
    /^(\s*[!=]==?|\.equals\()\s*([^\n&|]{1,120})/.exec(after)?.[2];
  if (!other) return false;
  const name = /^(\w+)\s*[):{]|\b(\w+)$/.exec(other)?.slice(1).find(Boolean);
  const origin = (name && new RegExp(`\\b${name}\\s*:?=[^=].*`).exec(before)?.[0]) || "";
  return [other, origin].some(
    (code) => new RegExp(HEADER).test(code) && !/origin|host|referer|content.type/i.test(code),
  );
}

/** The line up to the bracket that is still open, and the arguments that come earlier in it. */
export function enclosingCall(before: string): { callee: string; earlier: string[] } {
  const earlier: string[] = [];
  const plain = before.replace(/"[^"\n]*"|'[^'\n]*'/g, (quoted) => "_".repeat(quoted.length));
  for (let [at, depth, end] = [plain.length - 1, 0, -1]; at >= 0; at--) {
    const character = plain.charAt(at);
    if (")]}".includes(character)) depth++;
    const opens = "([{".includes(character) && depth-- === 0;
    if (!opens && (character !== "," || depth > 0)) continue;
    if (end >= 0) earlier.unshift(before.slice(at + 1, end));
    end = at;
    if (opens)
      return { callee: character === "(" ? (/.*$/.exec(before.slice(0, at).trimEnd())?.[0] ?? "") : "", earlier };
  }
  return { callee: "", earlier: [] };
}
