/** The last words of a name that holds a secret. `secret_id` and `kms_key_name` end otherwise. */
const SECRET_NAME = new RegExp(
  `(^|_)(${[
    "[a-z]*(password|passwd|passphrase|apikey|token)s?",
    "pass|pwd?|psk|salt|dsn|pat|creds|credentials?|authorization|plaintext|keytab",
    "secret_(data|value|string|binary|payload)s?",
    "(private|secret|api|access|auth|client|license|master|signing|session|shared|raw|account|service|app|admin|jwt|hmac|encryption|encrypted|deploy|ssh)_keys?",
    "secret_key_base|key_(value|material)|auth_string|(connection|conn)_(string|uri|url)s?|(database|db|webhook)_ur[il]",
  ].join("|")})(_(wo|pem|pkcs8|openssh|json|base64|b64|hash|value|data|plain|\\d+))*$`,
);

/** A bare `secret` in a resource is the name of one; `client_secret` is the thing itself. */
const NAMED_SECRET = /[a-z\d]_?secret(_wo|_base64|_\d+)?$/;

const SECRET_SHAPES = new RegExp(
  [
    "-----BEGIN [A-Z ]{0,30}PRIVATE KEY",
    "://[^\\s/@:]{0,200}:[^\\s@]{1,200}@",
    "https?://[\\w-]{16,500}@",
    "[?&;][\\w-]{0,30}([tT]oken|[kK]ey|[sS]ecret|[sS]ignature|sig|[pP]assword|auth)=[^&\\s]",
    "(?<![a-zA-Z])([pP]assword|PASSWORD|[pP]wd|PWD)=\\S",
    '(?:[pP]assword|PASSWORD|[sS]ecret|SECRET|[tT]oken|TOKEN|(?:api|private|API)_?(?:[kK]ey|KEY))"\\s?:\\s?"[^"]',
    "\\b(Bearer|Basic) [\\w+/.=-]{16}",
    "hooks\\.slack\\.com/services/|discord(app)?\\.com/api/webhooks/",
    "\\b(AIza[\\w-]{30}|ya29\\.[\\w-]{16}|GOCSPX-[\\w-]{16}|(AKIA|ASIA)[A-Z\\d]{16})",
    "\\b(gh[pousr]_\\w{20}|github_pat_\\w{20}|glpat-[\\w-]{16}|xox[abeprs]-[\\w-]{10}|npm_\\w{30}|hvs\\.[\\w-]{20})",
    "\\b([sr]k_(live|test)_\\w{8}|whsec_\\w{16}|sk-(ant-|proj-)[\\w-]{16}|sk-\\w{20}|SG\\.[\\w-]{16,40}\\.[\\w-]{16})",
    "\\beyJ[\\w-]{8,2000}\\.eyJ",
  ].join("|"),
);

/** Attributes of free text, where a secret can hide under no name at all. */
const CARRIER =
  /(^|_)(metadata|script|user_?data|contents?|text|body|data|payload|headers?|args|arguments?|commands?|substitutions|envs?|env_vars|(env|environment)_variables|config_overrides)(_base64)?$|^(triggers|triggers_replace|keepers|values|set|set_sensitive|input|output|variables|environment|manifest)$/;

const verdicts = new Map<string, boolean>();

export function isSecretKey(key: string): boolean {
  let verdict = verdicts.get(key);
  if (verdict === undefined) {
    const name = snakeCase(key);
    verdict = name.length < 200 && (SECRET_NAME.test(name) || NAMED_SECRET.test(name));
    verdicts.set(key, verdict);
  }
  return verdict;
}

/** A variable, local or output called `secret` does hold one. */
export function isSecretVariable(name: string): boolean {
  return isSecretKey(name) || /(^|_)secrets?$/.test(snakeCase(name));
}

export function hasSecretShape(text: string): boolean {
  return text.length > 4 && SECRET_SHAPES.test(text);
}

/** An empty string, or the full name of a key or secret that is kept elsewhere. */
export function isHarmless(text: string): boolean {
  return text === "" || /^projects\/[\w.:-]+\/(locations|secrets)\/[\w/-]+$/.test(text);
}

/** An IAM policy is roles and members, which say who may reach a service. */
export function isCarrier(key: string): boolean {
  return CARRIER.test(key) && key !== "policy_data";
}

function snakeCase(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_");
}
