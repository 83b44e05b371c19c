import { type Draft, Drift, readDraft } from "./draft.ts";

const LOCKFILES = { "poetry.lock": "poetry lock", "uv.lock": "uv lock" };
/** Where a list of packages begins, and how it spells one. */
const LISTS: [file: string, start: RegExp, entry: (name: string) => string][] = [
  ["requirements.txt", /^\ufeff?/, (name) => name],
  ["pyproject.toml", /^\[tool\.poetry\.dependencies\][ \t]*\r?\n/m, (name) => `${name} = "*"`],
  ["pyproject.toml", /^dependencies\s*=\s*\[[ \t]*\r?\n/m, (name) => `    "${name}",`],
];

/** A line that lists the package and no other. */
const lineOf = (name: string) =>
  new RegExp(
    `(?<=^\\ufeff?)(?:${name}(?![\\w.-]).*|[ \\t]+["']${name}(?![\\w.-])[^"']*["'],?[ \\t]*)(?:\\r?\\n|$)`,
    "im",
  );

/** Undefined when no lockfile or manifest fixes it. */
export function majorVersionOf(draft: Draft, name: string): number | undefined {
  const locked = new RegExp(`^name = "${name}"\\r?\\n(?:\\w.*\\r?\\n)*?version = "(\\d+)`, "m");
  const majors = [
    ...Object.keys(LOCKFILES).map((file) => locked.exec(readDraft(draft, file) ?? "")?.[1]),
    ...LISTS.map(
      ([file]) => /(?:==|~=|["'][\^~]?)\s*(\d+)/.exec(lineOf(name).exec(readDraft(draft, file) ?? "")?.[0] ?? "")?.[1],
    ),
  ];
  return majors.flatMap((major) => (major ? Number(major) : []))[0];
}

/** By lines, in each list that the project's top folder has. */
export function changePythonPackages(draft: Draft, added: string[], removed?: string): void {
  const lists = LISTS.filter(([file, start]) => readDraft(draft, file)?.match(start));
  if (lists.length === 0)
    throw new Drift(
      `${added[0]} is needed, and no requirements.txt or pyproject.toml in UTF-8 lists one package on each line.`,
    );
  for (const [file, start, entry] of lists) {
    const text = readDraft(draft, file) ?? "";
    const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
    const absent = added.filter((name) => !lineOf(name.replace(/-binary$/, "(?:-binary)?")).test(text));
    const kept = removed ? text.replace(lineOf(removed), "") : text;
    draft.written.set(
      file,
      kept.replace(start, (heading) => heading + absent.map((name) => entry(name) + lineEnd).join("")),
    );
  }
  for (const [file, command] of Object.entries(LOCKFILES))
    if (readDraft(draft, file))
      draft.notes.push(`Run \`${command}\` and commit ${file}: the app's packages have changed.`);
}
