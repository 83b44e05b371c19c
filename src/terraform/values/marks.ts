/**
 * Where a value came from. Beside the constants below, a mark is `var.name` for a root variable given on the
 * command line, or `@` and the address of a resource instance or of a module.
 */
export type ValueMarks = ReadonlySet<string>;

export const NO_MARKS: ValueMarks = new Set();
/** Declared so. `nonsensitive()` takes it off. */
export const SENSITIVE: ValueMarks = new Set(["sensitive"]);
/** Looks like a secret, whatever the code declares. Nothing takes it off. */
export const SECRET: ValueMarks = new Set(["secret"]);
/** Was read from a file that the repository does not have, which is where people keep secrets. */
export const UNCOMMITTED: ValueMarks = new Set(["uncommitted"]);
/** A relative path that stands where Terraform would have an absolute one. */
export const ABSOLUTE: ValueMarks = new Set(["absolute"]);
/** The default that Terragrunt takes for an environment variable. */
export const FROM_ENVIRONMENT: ValueMarks = new Set(["environment"]);

export function union(first: ValueMarks, second: ValueMarks): ValueMarks {
  if (second.size === 0 || first === second) return first;
  return first.size === 0 ? second : new Set([...first, ...second]);
}

export function isSecret(marks: ValueMarks): boolean {
  return marks.has("sensitive") || marks.has("secret");
}

export function referenceTo(address: string): ValueMarks {
  return new Set([`@${address}`]);
}

export function addressesIn(marks: ValueMarks): string[] {
  return [...marks].filter(isReference).map((mark) => mark.slice(1));
}

/** What passes from a condition or a key to the value that it chooses, which holds none of its content. */
export function onlyReferences(marks: ValueMarks): ValueMarks {
  return filterMarks(marks, isReference);
}

export function withoutReferences(marks: ValueMarks): ValueMarks {
  return filterMarks(marks, (mark) => !isReference(mark));
}

export function filterMarks(marks: ValueMarks, test: (mark: string) => boolean): ValueMarks {
  return marks.size === 0 ? marks : new Set([...marks].filter(test));
}

function isReference(mark: string): boolean {
  return mark.startsWith("@");
}
