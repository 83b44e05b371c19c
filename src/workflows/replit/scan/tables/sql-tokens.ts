const TOKEN =
  /--.*|\/\*[\s\S]*?(?:\*\/|$)|(\$\w{0,30}\$)[\s\S]*?(?:\1|$)|'(?:[^']|'')*'?|"[^"]*"?|`[^`]*`?|\[\]|::|[\p{L}\p{N}_]+(?:(?<=\d)\.\d+)?|\S/gu;

/** A word, a literal or a sign, or a pair of brackets with what lies between them. */
export interface Token {
  text: string;
  /** In capitals, unless it is quoted. */
  word: string;
  at: number;
  inner?: Token[];
}

/** A table's columns, and a column's sizes. Deeper brackets are only ever read as text. */
const LEVELS = 3;

export function* statementsOf(sql: string): Generator<Token[]> {
  let statement: Token[] = [];
  let open: Token[] = [];
  let depth = 0;
  for (const { 0: text, index: at } of sql.matchAll(TOKEN)) {
    if (text.startsWith("--") || text.startsWith("/*")) continue;
    if (text === ";") {
      if (statement.length > 0) yield statement;
      [statement, open, depth] = [[], [], 0];
    } else if (text === ")") {
      const group = depth <= LEVELS ? open.pop() : undefined;
      if (group) group.text = sql.slice(group.at, at + 1);
      depth = Math.max(0, depth - 1);
    } else {
      if (text === "(") depth++;
      if (depth > LEVELS) continue;
      const token: Token = { text, word: text.toUpperCase(), at };
      (open.at(-1)?.inner ?? statement).push(token);
      if (text !== "(") continue;
      token.inner = [];
      open.push(token);
    }
  }
  yield statement;
}

export function split(tokens: Token[] = []): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) token.text === "," ? parts.push([]) : parts.at(-1)?.push(token);
  return parts.filter(({ length }) => length > 0);
}

export function unquoted(token: Token | undefined): string {
  return token?.text.replace(/^["'`]|["'`]$/g, "") ?? "";
}

/** What follows these words, when the tokens start with them. A word that ends in `?` may be missing. */
export function after(tokens: Token[], words: string): Token[] | undefined {
  let index = 0;
  for (const word of words.split(" ")) {
    if (
      word
        .replace("?", "")
        .split("|")
        .includes(tokens[index]?.word ?? "")
    )
      index++;
    else if (!word.endsWith("?")) return undefined;
  }
  return tokens.slice(index);
}

/** A name without its schema, and what follows it. */
export function nameFirst(tokens: Token[]): [string, Token[]] {
  let index = 0;
  while (tokens[index + 1]?.text === ".") index += 2;
  return [unquoted(tokens[index]), tokens.slice(index + 1)];
}
