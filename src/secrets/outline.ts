export const LEFT_OUT = "…";

/** What lies between the marks that divide a URL, an option or a list. */
const TOKEN = /[^\s:/@?&=,;"'{}[\]()]+/g;

/** A text's punctuation, its URLs' schemes and ports, and only those of its other tokens that `isShown` lets through. */
export function outlineOf(text: string, isShown: (token: string) => boolean): string {
  return text.replace(TOKEN, (token, at: number) => {
    const isScheme = /^(:[\w+]{1,30})?:\/\//.test(text.slice(at + token.length, at + token.length + 34));
    const isPort = text[at - 1] === ":" && /^\d{1,5}$/.test(token);
    return isScheme || isPort || isShown(token) ? token : LEFT_OUT;
  });
}

export function tokensIn(text: string): string[] {
  return text.match(TOKEN) ?? [];
}
