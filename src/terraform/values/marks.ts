/**
 * Where a value came from. Beside the constants below, a mark is `var.name` for a root variable given on the
 * command line, or `@` and the address of a resource instance or of a module.
 */
export type Marks = ReadonlySet<string>;

export const NO_MARKS: Marks = new Set();
/** Declared so. `nonsensitive()` takes it off. */
export const SENSITIVE: Marks = new Set(["sensitive"]);
/** Looks like a secret, whatever the code declares. Nothing takes it off. */
export const SECRET: Marks = new Set(["secret"]);
/** A relative path that stands where Terraform would have an absolute one. */
export const ABSOLUTE: Marks = new Set(["absolute"]);

export function union(first: Marks, second: Marks): Marks {
  if (second.size === 0 || first === second) return first;
  return first.size === 0 ? second : new Set([...first, ...second]);
}

export function isSecret(marks: Marks): boolean {
  return marks.has("sensitive") || marks.has("secret");
}

export function referenceTo(address: string): Marks {
  return new Set([`@${address}`]);
}

export function addressesIn(marks: Marks): string[] {
  return [...marks].filter(isReference).map((mark) => mark.slice(1));
}

/** What passes from a condition or a key to the value that it chooses, which holds none of its content. */
export function onlyReferences(marks: Marks): Marks {
  return keep(marks, isReference);
}

export function withoutReferences(marks: Marks): Marks {
  return keep(marks, (mark) => !isReference(mark));
}

export function keep(marks: Marks, test: (mark: string) => boolean): Marks {
  return marks.size === 0 ? marks : new Set([...marks].filter(test));
}

function isReference(mark: string): boolean {
  return mark.startsWith("@");
}
