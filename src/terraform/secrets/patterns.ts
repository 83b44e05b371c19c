/** Attributes of free text, where a secret can hide under no name at all. */
const FREE_TEXT =
  /(^|_)(metadata|script|user_?data|contents?|text|body|data|payload|headers?|args|arguments?|commands?|substitutions|envs?|env_vars|(env|environment)_variables|config_overrides)(_base64)?$|^(triggers|triggers_replace|keepers|values|set|set_sensitive|input|output|variables|environment|manifest)$/;

/** An empty string, or the full name of a key or secret that is kept elsewhere. */
export function isHarmless(text: string): boolean {
  return text === "" || /^projects\/[\w.:-]+\/(locations|secrets)\/[\w/-]+$/.test(text);
}

/** What Google's provider marks as sensitive under a name that does not say so, such as `md5_authentication_key.0.key`. */
export function isProviderSecret(path: string[]): boolean {
  return (
    path.length > 2 && (path[0] === "sensitive_labels" || (path.at(-1) === "key" && /_key$/.test(path.at(-3) ?? "")))
  );
}

/** An IAM policy is roles and members, which say who may reach a service. A CORS rule has only the names of headers. */
export function isFreeText(key: string): boolean {
  return FREE_TEXT.test(key) && key !== "policy_data" && key !== "response_header";
}

/** The address of one of Google's own resources, whose path is only names. */
const RESOURCE_URL = /^https:\/\/[\w.-]+\.googleapis\.com\/[^?#]*$/;

/** A URL, or a path, with a query or with a part that is long enough and mixed enough to be a token. */
export function hasUrlToken(text: string): boolean {
  const [, path] = /^(?:https?:\/\/[^/?#]*|(?=\/))(.*)$/is.exec(text) ?? [];
  if (!path || RESOURCE_URL.test(text)) return false;
  return (
    /[?#].*=/s.test(path) ||
    path
      .split(/[/?#.]/)
      .some((part) => part.length >= 12 && /\d.*[a-z].*[a-z]|[A-Z].*\d/.test(part.replace(/\bv\d+\w{0,6}\b/, "")))
  );
}
